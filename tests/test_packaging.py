import re
import subprocess
import tomllib
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def test_conda_users_get_the_same_libraries_and_floors():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = {*project["project"]["dependencies"], *project["dependency-groups"]["dev"]}
    through_pip = {name for name in wanted if name.startswith("jupyterlab-")}
    conda = (ROOT / "environment.yml").read_text(encoding="utf-8").replace("matplotlib-base", "matplotlib")
    assert set(re.findall(r"- (\S+>=\S+)", conda)) == wanted - through_pip | {"python>=3.11"}


@pytest.mark.slow
def test_the_wheel_carries_the_lessons_notebooks_and_translations(tmp_path):
    subprocess.run(["uv", "build", "--quiet", "--wheel", "--out-dir", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        names = set(wheel.namelist())
    patterns = ["lessons/*.md", "notebooks/*/*.ipynb", "translations/*/*.po", "translations/*/language.toml"]
    files = {path.relative_to(ROOT).as_posix() for pattern in patterns for path in ROOT.glob(pattern)}
    assert {f"classifierlab/bundled/{name}" for name in files} <= names

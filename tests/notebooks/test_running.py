"""Checks that run whole lessons."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import classifierlab
from classifierlab.course.build.execution import run
from classifierlab.course.text.source import CONTENTS, lesson_names, notebook_path, read_lesson
from classifierlab.course.translation.translating import translated_cells
from classifierlab.files.folders import course_folder

pytestmark = pytest.mark.slow
AFRESH_AND_DRAWING_NOTHING = """%reset -f
import matplotlib.pyplot
matplotlib.pyplot.close(matplotlib.pyplot.figure())  # the first figure installs the hook that draws them all
matplotlib.pyplot.uninstall_repl_displayhook()
get_ipython().display_formatter.active_types = ["text/plain"]
del matplotlib"""


@pytest.mark.parametrize(
    "lesson", [name for name in lesson_names() if any("SEED = 0" in cell.text for cell in read_lesson(name))]
)
def test_a_lessons_conclusions_hold_under_other_seeds(lesson):
    """The claims are assertions, so the run fails where a conclusion does. They need no picture to be shown."""
    cells = [cell for cell in translated_cells(lesson, "en") if not cell.text.startswith("cl.explore.")]
    cells = [cell for cell in cells if "exercise" not in cell.tags]  # they are blank, whatever the seed
    first = next(cell for cell in cells if cell.is_code)
    afresh = replace(first, text=AFRESH_AND_DRAWING_NOTHING)
    runs = [
        replace(cell, text=cell.text.replace("SEED = 0", f"SEED = {seed}"))
        for seed in range(1, 6)
        for cell in [afresh, *cells]
    ]
    assert sum("claim" in ran.cell.tags for ran in run(runs)) >= 5 * 5


@pytest.mark.skipif(os.name != "posix", reason="on Windows Jupyter has only TCP")
def test_a_lessons_kernel_needs_no_port_that_another_could_take():
    code = "import ipykernel; print(ipykernel.get_connection_info(unpack=True)['transport'])"
    cell = next(cell for cell in read_lesson(CONTENTS) if cell.is_code)
    assert run([replace(cell, text=code)])[0].outputs[0].text == "ipc\n"


def test_nbval_fails_when_a_formula_is_broken(tmp_path):
    package = shutil.copytree(Path(classifierlab.__file__).parent, tmp_path / "classifierlab")
    notebook = shutil.copy(notebook_path("01-confusion-matrix", "en"), tmp_path)
    environment = os.environ | {
        "PYTHONPATH": str(tmp_path),
        "CLASSIFIERLAB_INSTALLED": str(course_folder("lessons").parent),
    }

    def nbval():
        command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", notebook]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False)

    assert nbval().returncode == 0
    matrix = package / "metrics" / "confusion.py"
    source = matrix.read_text(encoding="utf-8")
    matrix.write_text(source.replace("self.tp, self.tp + self.fp)", "self.tp, self.tp + self.fn)"), encoding="utf-8")
    broken = nbval()
    assert broken.returncode == 1
    assert "Cell outputs differ" in broken.stdout

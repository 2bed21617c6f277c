import shutil

import matplotlib
import pytest
from hypothesis import HealthCheck, settings

from classifierlab import language
from classifierlab.folders import course_folder

matplotlib.use("agg")
settings.register_profile(
    "quick", max_examples=60, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


def pytest_sessionfinish(session):
    """nbval runs each notebook in its own folder, where a lesson may save a file. It must not end up in the wheel."""
    if not hasattr(session.config, "workerinput"):
        for saved in course_folder("notebooks").glob("*/*.pdf"):
            saved.unlink()


@pytest.fixture(autouse=True)
def clean_slate(monkeypatch):
    """Every test starts in English, whatever the machine's language, and leaves no figure open."""
    from matplotlib import pyplot

    monkeypatch.setenv("LANGUAGE", "en")
    with language.speaking("en"):
        yield
    pyplot.close("all")


@pytest.fixture
def own_course(tmp_path, monkeypatch):
    """A course folder with the real languages and package catalogues, and no lessons yet."""
    folder = tmp_path / "course"
    shutil.copytree(course_folder("translations"), folder / "translations", ignore=shutil.ignore_patterns("[0-9]*.po"))
    (folder / "lessons").mkdir()
    monkeypatch.setenv("CLASSIFIERLAB_COURSE", str(folder))
    return folder

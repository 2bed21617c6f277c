"""A real JupyterLab, started as a student starts it, and a real browser."""

import os
import shutil
import subprocess
import sys
import time
from importlib.util import find_spec

import pytest


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """The site's folder. Of several workers, the first builds it and the others wait."""
    if not find_spec("sphinx"):
        unavailable("Sphinx is not installed: use `uv run --group ci`")
    base = tmp_path_factory.getbasetemp()
    shared = (base if worker_id == "master" else base.parent) / "website"
    try:
        shared.mkdir()
    except FileExistsError:
        pass
    else:
        command = [sys.executable, "-m", "classifierlab", "site", "--out", shared / "course"]
        (shared / "draft").write_bytes(subprocess.run(command, capture_output=True, check=False).stderr)
        (shared / "draft").rename(shared / "complaints")
    deadline = time.monotonic() + 900
    while not (shared / "complaints").exists() and time.monotonic() < deadline:
        time.sleep(0.5)
    assert (shared / "complaints").read_text(errors="replace") == ""
    return shared / "course"


@pytest.fixture(scope="module")
def browser():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        unavailable("Playwright is not installed: use `uv run --group ci`")
    # The shell is the same engine without a window's parts, and takes half the time to open a page.
    found = filter(None, map(shutil.which, ["chromium-headless-shell", "chromium", "chromium-browser"]))
    chromium = os.environ.get("CHROMIUM") or next(found, None)
    if not chromium:
        unavailable("no browser: put `chromium` on the PATH, or its path in CHROMIUM")
    offline = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"]
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=offline) as launched,
    ):
        yield launched


@pytest.fixture
def page(browser):
    """A tab that shares no storage with any other test's."""
    with browser.new_page(viewport={"width": 1366, "height": 900}) as tab:
        tab.set_default_timeout(120_000)
        yield tab


@pytest.fixture
def start(serve, tmp_path):
    """Run `classifierlab start` in a language, and return what `serve` does."""
    return lambda code: serve("start", tmp_path / "work", "--lang", code)

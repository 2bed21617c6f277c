"""A real JupyterLab, started as a student starts it, and a real browser."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture
def page():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        unavailable("Playwright is not installed: use `uv run --group ci`")
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        unavailable("no browser: put `chromium` on the PATH, or its path in CHROMIUM")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        tab = browser.new_page(viewport={"width": 1366, "height": 900})
        tab.set_default_timeout(120_000)
        yield tab
        browser.close()


def stop(process):
    process.terminate()
    process.wait(timeout=60)


@pytest.fixture
def start(tmp_path):
    """Run `classifierlab start`, and return what the server says of itself: its url, token and hostname."""
    private = {f"JUPYTER_{name}_DIR": str(tmp_path / name) for name in ("CONFIG", "DATA", "RUNTIME")}

    def run(code):
        command = [
            sys.executable,
            "-m",
            "classifierlab",
            "start",
            tmp_path / "work",
            "--lang",
            code,
            "--",
            "--no-browser",
        ]
        process = subprocess.Popen(command, env=os.environ | private)
        cleanup.callback(stop, process)
        for _ in range(600):
            assert process.poll() is None, "JupyterLab did not start"
            # The server writes this page last, once it is about to listen.
            if list((tmp_path / "RUNTIME").glob("jpserver-*-open.html")):
                return json.loads(next((tmp_path / "RUNTIME").glob("jpserver-*.json")).read_text(encoding="utf-8"))
            time.sleep(0.2)
        pytest.fail("JupyterLab did not start in two minutes")

    with ExitStack() as cleanup:
        yield run

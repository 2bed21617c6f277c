"""A real JupyterLab, started as a student starts it, and a real browser."""

import os
import shutil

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


@pytest.fixture
def start(serve, tmp_path):
    """Run `classifierlab start` in a language, and return what `serve` does."""
    return lambda code: serve("start", tmp_path / "work", "--lang", code)

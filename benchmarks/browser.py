"""From a key press on a slider to the new picture on the screen, in a real JupyterLab and a real browser."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

from benchmarks.explorers import explorers
from benchmarks.measuring import duration, table
from benchmarks.processes import student

PRESSES = 9

# One cell, because JupyterLab lays out only the cells in view. The last output is the usual way to make a slider.
CELL = """
import ipywidgets
from IPython.display import Image
from benchmarks.explorers import explorers

makers = explorers()
for make in makers.values():
    display(make())

def afresh(start):
    display(Image(makers["threshold"](start=start)._canvas.still()))

ipywidgets.interactive(afresh, start=(0.2, 2.0, 0.05))
"""

# The page keeps the time itself, so that the delay of driving it from here is not counted.
STOPWATCH = """output => {
    window.latency = null;
    output.addEventListener("keydown", press => {
        const stop = () => requestAnimationFrame(() => { window.latency = performance.now() - press.timeStamp; });
        output.addEventListener("load", stop, {capture: true, once: true});
    }, {capture: true, once: true});
}"""


def address(process, runtime):
    deadline = time.monotonic() + 120
    while not list(runtime.glob("jpserver-*-open.html")):  # written last, when the server is about to listen
        if process.poll() is not None or time.monotonic() > deadline:
            raise SystemExit("JupyterLab did not start. `classifierlab start` will say why.")
        time.sleep(0.2)
    server = json.loads(next(runtime.glob("jpserver-*.json")).read_text(encoding="utf-8"))
    return f"{server['url']}lab/tree/sliders.ipynb?token={server['token']}"


@contextmanager
def jupyterlab():
    """Yields the address of a notebook that holds the cell."""
    with student() as (folder, environment):
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CELL)], metadata=kernel)
        nbformat.write(notebook, folder / "sliders.ipynb")
        command = [sys.executable, "-m", "classifierlab", "start", folder, "--lang", "en", "--", "--no-browser"]
        process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            yield address(process, Path(environment["JUPYTER_RUNTIME_DIR"]))
        finally:
            process.terminate()
            process.wait(timeout=60)


def run_all(page, url, n_outputs):
    page.goto(url)
    # The indicator also says "idle" before there is a kernel, and Run All does nothing then.
    page.locator(".jp-Toolbar-kernelName", has_text="Python").wait_for()
    page.locator(".jp-Notebook-ExecutionIndicator[data-status='idle']").wait_for()
    page.locator(".lm-MenuBar-itemLabel", has_text="Run").click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
    outputs = page.locator(".jp-OutputArea-child", has=page.locator(".noUi-handle"))
    outputs.nth(n_outputs - 1).locator("img").wait_for()
    return outputs.all()


def latencies(page, output):
    """Seconds for each press. The slider turns round at either end. An arrow key's step may move no pixel."""
    handle, key = output.locator(".noUi-handle").first, "PageUp"
    output.locator("img").scroll_into_view_if_needed()
    handle.focus()
    for _ in range(PRESSES):
        low, now, high = (handle.get_attribute(f"aria-value{which}") for which in ("min", "now", "max"))
        key = {low: "PageUp", high: "PageDown"}.get(now, key)
        output.evaluate(STOPWATCH)
        page.keyboard.press(key)
        yield page.wait_for_function("window.latency").json_value() / 1000


def row(name, times):
    return [name, duration(statistics.median(times)), duration(max(times))]


def measure():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        raise SystemExit("This part needs a browser: put `chromium` on the PATH, or its path in CHROMIUM.")
    names = [*(f"`{name}`" for name in explorers()), "`threshold`, drawn afresh by `interact`"]
    with jupyterlab() as url, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(viewport={"width": 1366, "height": 900})
        page.set_default_timeout(120_000)
        times = [list(latencies(page, output)) for output in run_all(page, url, len(names))]
    return table(["explorer", "median", "slowest"], map(row, names, times))

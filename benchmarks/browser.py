"""From a key press on a slider to the new picture on the screen, in a real JupyterLab and a real browser."""

import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from itertools import zip_longest
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

from benchmarks.examples import explorers
from benchmarks.measuring import duration, marked, table
from benchmarks.processes import student

PRESSES, TARGET = 31, 0.2

# As in a lesson, one explorer is on the page at a time.
CELLS = [
    "import time\nfrom benchmarks.examples import explorers\nwaiting = list(explorers().items())",
    "name, make = waiting.pop(0)\ndisplay(make())\nprint(f'{name} is shown, and {len(waiting)} wait')",
    "try:\n    time.sleep(600)\nexcept KeyboardInterrupt:\n    pass",
]
PREPARE, SHOW_NEXT, KEEP_BUSY = range(3)

# The page keeps the time itself, so that the delay of driving it from here is not counted. A picture changes by new
# marks or, in the first release, by a new image. The clock stops when the next frame has been painted.
STOPWATCH = """output => {
    window.latency = null;
    output.addEventListener("keydown", press => {
        const stop = () => requestAnimationFrame(() => {
            const painted = new MessageChannel();
            painted.port1.onmessage = () => { window.latency = performance.now() - press.timeStamp; };
            painted.port2.postMessage(0);
        });
        const reading = output.querySelector(".cl-reading");
        const watcher = new MutationObserver(() => { watcher.disconnect(); stop(); });
        if (reading) watcher.observe(reading, {childList: true});
        else output.addEventListener("load", stop, {capture: true, once: true});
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
def jupyterlab(python):
    """Yields the address of a notebook that holds the cells."""
    with student() as (folder, environment):
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)), metadata=kernel)
        nbformat.write(notebook, folder / "sliders.ipynb")
        environment["PATH"] = os.pathsep.join([str(Path(python).parent), environment["PATH"]])
        command = [python, "-m", "classifierlab", "start", folder, "--lang", "en", "--", "--no-browser"]
        process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            yield address(process, Path(environment["JUPYTER_RUNTIME_DIR"]))
        finally:
            process.terminate()
            process.wait(timeout=60)


def choose(page, menu, command):
    page.locator(".lm-MenuBar-itemLabel", has_text=menu).click()
    page.locator(f".lm-Menu [data-command='{command}']").click()


def run_cell(page, place):
    page.locator(".jp-CodeCell .jp-InputPrompt").nth(place).click()
    choose(page, "Run", "runmenu:run")


def wait_until(page, status):
    page.locator(f".jp-Notebook-ExecutionIndicator[data-status='{status}']").wait_for()


def shown(page, url):
    """Each explorer's name and output, in turn. An earlier release has fewer."""
    page.goto(url)
    # The indicator also says "idle" before there is a kernel, and nothing runs then.
    page.locator(".jp-Toolbar-kernelName", has_text="Python").wait_for()
    wait_until(page, "idle")
    run_cell(page, PREPARE)
    for name in explorers():
        run_cell(page, SHOW_NEXT)
        said = page.locator(".jp-OutputArea-output", has_text=f"{name} is shown").inner_text()
        output = page.locator(".jp-OutputArea-child", has=page.locator(".noUi-handle"))
        output.locator("img").first.wait_for()
        page.wait_for_timeout(2000)
        yield name, output
        if "and 0 wait" in said:
            return


def latencies(page, output):
    """Seconds for each press. The slider turns round at either end. An arrow key's step may move no pixel."""
    handle, key = output.locator(".noUi-handle").first, "PageUp"
    output.locator("img").first.scroll_into_view_if_needed()
    handle.focus()
    for _ in range(PRESSES):
        low, now, high = (handle.get_attribute(f"aria-value{which}") for which in ("min", "now", "max"))
        key = {low: "PageUp", high: "PageDown"}.get(now, key)
        page.wait_for_timeout(random.uniform(100, 150))  # as a person would, and out of step with the frames
        output.evaluate(STOPWATCH)
        page.keyboard.press(key)
        yield page.wait_for_function("window.latency").json_value() / 1000


def medians(*outputs):
    """Of each page and output. They take turns, press by press, so that a machine's changing speed favours neither."""
    turns = zip(*(latencies(*each) for each in outputs), strict=True)
    return [statistics.median(times) for times in zip(*turns, strict=True)]


@contextmanager
def kept_busy(page):
    run_cell(page, KEEP_BUSY)
    wait_until(page, "busy")
    yield
    choose(page, "Kernel", "kernelmenu:interrupt")
    wait_until(page, "idle")


def row(name, ours, *earlier):
    idle = medians(ours, *earlier)
    with kept_busy(ours[0]):
        busy = medians(ours, *earlier)
    cells = [f"`{name}`", duration(idle[0]), duration(busy[0])]
    if not earlier:
        return cells
    ratio, theirs = max((mine / theirs, theirs) for mine, theirs in (idle, busy))
    return [*cells, duration(theirs), marked(f"{ratio:.2f}", ratio > TARGET)]


def sliders(browser, python, stack):
    url = stack.enter_context(jupyterlab(python))
    page = stack.enter_context(browser.new_page(viewport={"width": 1366, "height": 900}))
    page.set_default_timeout(120_000)
    return ((name, (page, output)) for name, output in shown(page, url))


def measure():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        raise SystemExit("This part needs a browser: put `chromium` on the PATH, or its path in CHROMIUM.")
    python = os.environ.get("EARLIER_PYTHON")
    with sync_playwright() as playwright, ExitStack() as stack:
        browser = playwright.chromium.launch(executable_path=chromium)
        ours, earlier = sliders(browser, sys.executable, stack), sliders(browser, python, stack) if python else []
        rows = [row(*mine, *theirs[1:]) for mine, theirs in zip_longest(ours, earlier, fillvalue=())]
    return table(["explorer", "kernel idle", "kernel busy", *(["version 1, idle", "ratio"] if python else [])], rows)

"""Other processes: starting them as a student's installation would, and watching their memory."""

import os
import tempfile
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

SECONDS_BETWEEN_LOOKS = 0.05


@contextmanager
def student():
    """An empty folder, and an environment that keeps Jupyter away from your own settings."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        work, private = Path(name, "work"), Path(name, "private")
        work.mkdir()
        private.mkdir()
        # Only a peer needs pyarrow, but pandas loads it wherever it finds it, which takes time and memory.
        (private / "pyarrow.py").write_text("raise ModuleNotFoundError(name='pyarrow')\n", encoding="utf-8")
        folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
        paths = os.pathsep.join([str(private), str(Path(__file__).resolve().parents[1])])
        yield work, os.environ | {folder: str(private / folder) for folder in folders} | {"PYTHONPATH": paths}


class Watch:
    """In a `with` block, follows a process and its children: their peak resident memory and their processor time."""

    def __init__(self, pid):
        self.peak, self._process, self._seconds = 0, psutil.Process(pid), {}
        self._done, self._thread = threading.Event(), threading.Thread(target=self._follow)

    @property
    def seconds(self):
        return sum(self._seconds.values())

    def _look(self):
        with suppress(psutil.NoSuchProcess):
            family = [self._process, *self._process.children(recursive=True)]
            self.peak = max(self.peak, sum(member.memory_info().rss for member in family))
            self._seconds |= {member.pid: sum(member.cpu_times()[:2]) for member in family}

    def _follow(self):
        while not self._done.wait(SECONDS_BETWEEN_LOOKS):
            self._look()

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_error):
        self._done.set()
        self._thread.join()
        self._look()

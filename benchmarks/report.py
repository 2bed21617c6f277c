"""Time and peak memory of `classifierlab report` on a table of 20 columns, and on ten times the rows.

Run with:  uv run python benchmarks/report.py    (Linux and macOS)
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
from sklearn.datasets import make_classification


def measure(rows, folder):
    X, y = make_classification(rows, 20, random_state=0)
    pd.DataFrame(X.round(4)).add_prefix("x").assign(y=y).to_csv(folder / "table.csv", index=False)
    command = [sys.executable, "-m", "classifierlab", "report", "table.csv", "--target", "y", "--positive", "1"]
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        small, large = measure(10_000, Path(name)), measure(100_000, Path(name))
    print(f"10,000 rows: {small[0]:.1f} s, {small[1]:.0f} MiB")
    print(f"100,000 rows: {large[0] / small[0]:.1f} times the time, {large[1] / small[1]:.1f} times the memory")

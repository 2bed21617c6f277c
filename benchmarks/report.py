"""The whole of `classifierlab report` on a table of 20 columns, and on ten times the rows."""

import subprocess
import sys

import pandas as pd
from sklearn.datasets import make_classification

from benchmarks.measuring import duration, mebibytes, table
from benchmarks.processes import Watch, student


def row(rows):
    X, y = make_classification(rows, 20, random_state=0)
    command = [sys.executable, "-m", "classifierlab", "report", "table.csv", "--target", "y", "--positive", "1"]
    with student() as (folder, environment):
        pd.DataFrame(X.round(4)).add_prefix("x").assign(y=y).to_csv(folder / "table.csv", index=False)
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
        with Watch(process.pid) as watch:
            if process.wait():
                raise SystemExit("The report failed.")
    return [f"{rows:,}", duration(watch.seconds), mebibytes(watch.peak)]


def measure():
    return table(["rows", "processor time", "peak memory"], map(row, [10_000, 100_000]), text_columns=0)

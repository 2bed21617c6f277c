"""A spreadsheet export to practise on, with the faults that real ones have."""

import atexit
import csv
import shutil
import tempfile
from pathlib import Path

import numpy as np

from classifierlab.data.larger import thyroid
from classifierlab.language import _, current, number


def spreadsheet() -> Path:
    """The path of a CSV file of the thyroid data, as Excel in the current language would save it.

    The measurements are real. The title, the record numbers and the column on treatment are made up for the exercise.
    """
    X, y = thyroid()
    table = X[[_("age"), _("sex"), _("on thyroxine"), _("thyroid surgery"), "TSH", "T3", "TT4"]].astype(object)
    for name in table.columns[2:4]:
        table[name] = np.where(X[name], _("yes"), _("no"))
    table.insert(0, _("record"), [f"{place:05}" for place in range(1, len(table) + 1)])
    table[_("treatment started")] = np.where(y == _("hypothyroid"), _("yes"), _("no"))
    table[y.name] = y

    folder = tempfile.mkdtemp(prefix="classifierlab-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    path, language = Path(folder) / "thyroid.csv", current()
    with path.open("w", encoding=language.code_page, errors="replace", newline="") as file:
        writer, blank = csv.writer(file, delimiter=language.list_separator), [""] * table.shape[1]
        writer.writerows([[_("Thyroid clinic: patients referred"), *blank[1:]], blank, list(table.columns)])
        for row in table.where(table.notna(), "").itertuples(index=False):
            writer.writerow(cell if isinstance(cell, str) else number(cell) for cell in row)
    return path

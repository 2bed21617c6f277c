"""Where the table lies among a sheet's rows, and which rows are not cases."""

import re
from itertools import islice
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from classifierlab.data.tables.cells import Rows
from classifierlab.data.tables.values import as_text, looks_like_number
from classifierlab.errors import InputError, quoted
from classifierlab.inputs.classes import spelling
from classifierlab.language import _

TOTALS = re.compile(r"((grand |sub-?)?total|sum|mean|average|soma|média|suma|razem|ogółem|łącznie|średnia)( \w+)?:?")


def refuse_row(line: Any, problem: str) -> NoReturn:
    advice = _("Mend it in the file, or leave it out with `skip=[{line}]`.").format(line=line)
    raise InputError(_("Line {line}: {problem}").format(line=line, problem=problem) + " " + advice)


def _filled(cells: list[Any]) -> int:
    return sum(cell != "" for cell in cells)


def header_line(rows: Rows) -> int:
    """The first row that fills most of the table's width. Those above it are titles."""
    top = dict(islice(rows.items(), 100))
    width = max(map(_filled, top.values()))
    line = next(line for line, cells in top.items() if _filled(cells) > width / 2)
    if any(looks_like_number(cell) for cell in rows[line]):
        message = _(
            "Line {line} should hold the columns' names, but it has numbers in it. Give the header's line, as in "
            "`header={line}`, or `header=0` if there is none."
        )
        raise InputError(message.format(line=line))
    return line


def _names(header: list[Any], used: list[int], first_lines: list[Any], line: int) -> list[str]:
    names: dict[str, str] = {}
    for place, first_line in zip(used, first_lines, strict=True):
        name = " ".join(as_text(header[place]).split()) if place < len(header) else ""
        # pandas and R write their row numbers in a first column that has no name.
        if not name and line and place != used[0]:
            message = _(
                "Line {line} has a value in column {place}, which has no name in line {header}. Look for a stray "
                "separator, or set `header=` or `separator=`."
            )
            raise InputError(message.format(line=first_line, place=place + 1, header=line))
        name = name or f"#{place + 1}"
        if spelling(name) in names:
            raise InputError(
                _("Line {line} has the name {name} twice. Rename one column.").format(line=line, name=quoted(name))
            )
        names[spelling(name)] = name
    return list(names.values())


def body(rows: Rows, line: int) -> pd.DataFrame:
    """The cells below the header's line, indexed by their own lines. Line 0 means that there is no header."""
    header, below = rows.get(line, []), {number: cells for number, cells in rows.items() if number > line}
    if not below or (line and not header):
        raise InputError(
            _("There is no table with a header in line {line} and rows below it. Set `header=`.").format(line=line)
        )
    needed = max(
        (place + 1 for place, cell in enumerate(header) if cell != ""), default=len(next(iter(below.values())))
    )
    for number, cells in below.items():
        if len(cells) < needed:
            refuse_row(number, _("it has too few cells, {found} of {needed}.").format(found=len(cells), needed=needed))
        if cells == header:
            refuse_row(number, _("it repeats the header."))
    width = max(map(len, below.values()))
    padded = [cells + [""] * (width - len(cells)) for cells in below.values()]
    grid = pd.DataFrame(padded, index=list(below), dtype=object)
    filled = grid != ""
    used = [
        place
        for place in range(grid.shape[1])
        if filled[place].any() or (place < needed and header and header[place] != "")
    ]
    names = _names(header, used, [filled[place].idxmax() for place in used], line)
    grid = grid[used].set_axis(names, axis=1)
    _refuse_footers(grid)
    return grid


def _refuse_footers(grid: pd.DataFrame) -> None:
    for line, row in grid.tail(5).iterrows():
        name, first = next((name, cell) for name, cell in row.items() if cell != "")
        if not isinstance(first, str) or (grid[name] == first).sum() > 1:
            continue
        if TOTALS.fullmatch(first.casefold()) and any(looks_like_number(cell) for cell in row):
            refuse_row(line, _("it looks like a row of totals, not a case."))
        if _filled(row.tolist()) == 1 and len(row) > 1 and " " in first:
            refuse_row(line, _("it looks like a note, not a case."))


def refuse_sums(table: pd.DataFrame) -> None:
    """A row of totals need not say that it is one."""
    numbers = table.select_dtypes("number")
    last, above = numbers.iloc[-1].dropna(), numbers.iloc[:-1]
    is_sum = np.isclose(last, above[last.index].sum(), rtol=1e-6, atol=0) & (last.abs() > above[last.index].abs().max())
    if len(table) > 3 and is_sum.sum() >= (1 if table.iloc[-1].isna().any() else 2) and is_sum.mean() >= 0.5:
        refuse_row(table.index[-1], _("it looks like a row of totals, not a case."))

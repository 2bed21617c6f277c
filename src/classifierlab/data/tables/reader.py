"""`read_table`, and its account of what it assumed."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from classifierlab.data.tables import cells, layout
from classifierlab.data.tables.columns import READERS, RawColumn
from classifierlab.display import Explanation, show
from classifierlab.errors import InputError, listed, quoted
from classifierlab.inputs.classes import find_name
from classifierlab.inputs.options import one_of, whole_number
from classifierlab.language import N_, _, number

KINDS = {"number": N_("numbers"), "text": N_("text"), "date": N_("dates"), "ordinal": N_("ordered levels")}


def several(values: Any) -> list[Any]:
    return list(values) if np.iterable(values) and not isinstance(values, str) else [values]


def _rows(
    path: Path, encoding: str | None, separator: str | None, sheet: str | None
) -> tuple[cells.Rows, dict[str, Any]]:
    if not path.is_file():
        raise InputError(
            _("There is no file {path}. Check its name, and put it in the notebook's folder.").format(path=path)
        )
    cells.require_within_limits(size=path.stat().st_size)
    if path.suffix.lower() in cells.WORKBOOKS:
        rows, sheet = cells.of_workbook(path, sheet)
        return rows, {"sheet": sheet}
    text, encoding = cells.decoded(path.read_bytes(), encoding)
    rows, separator = cells.of_text(text, separator)
    return rows, {"encoding": encoding, "separator": separator}


def _kinds(kinds: Any, names: Sequence[str]) -> dict[str, Any]:
    if not isinstance(kinds, Mapping):
        raise InputError(_('`kinds` must be a dictionary, such as `{"postcode": "text"}`.'))
    return {
        find_name(name, names, "kinds"): kind
        if isinstance(kind, list | tuple)
        else one_of(kind, "kinds", ["number", "text", "date"])
        for name, kind in kinds.items()
    }


def _converted(columns: list[RawColumn], chosen: Mapping[str, str | None]) -> tuple[pd.DataFrame, dict[str, set[str]]]:
    """The table, and the conventions that were needed for its numbers and its dates."""
    shown = {
        kind: {name for column in columns if column.kind == kind for name in column.evidence()} for kind in READERS
    }
    used: dict[str, set[str]] = {kind: set() for kind in READERS}
    table = {}
    for column in columns:
        convention = column.convention(chosen[column.kind], shown[column.kind]) if column.kind in READERS else None
        table[column.name] = column.converted(convention)
        if convention:
            used[column.kind].add(convention)
    return pd.DataFrame(table), used


def account(table: pd.DataFrame) -> Explanation:
    assumed = table.attrs["assumed"]
    options = ", ".join(f"{name}={value!r}" for name, value in assumed["options"].items())
    opening = _("Rows: {rows}. Columns: {columns}. Read with: {options}. You can set each of these yourself.")
    rows = [
        [
            name,
            _(KINDS[kind]),
            str(table[name].isna().sum()),
            "; ".join(map(_example, table[name].dropna().unique()[:3])),
        ]
        for name, kind in assumed["kinds"].items()
    ]
    merged = _('Taken as one spelling (to keep them apart, make the column "text" in `kinds`): {pairs}.')
    closing = merged.format(pairs=listed(assumed["merged"])) if assumed["merged"] else ""
    if assumed["doubtful"]:
        doubt = _("Kept as categories (if they mean that a value is missing, list them in `missing`): {values}.")
        closing = f"{closing}\n{doubt.format(values=listed(assumed['doubtful']))}".strip()
    header = [_("column"), _("kind"), _("missing values"), _("for example")]
    return Explanation(
        opening.format(rows=len(table), columns=table.shape[1], options=options), header, rows, closing, "llrl"
    )


def _example(value: Any) -> str:
    return value[:30] if isinstance(value, str) else number(value)


def read_table(
    path: str | os.PathLike[str],
    *,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    date_order: str | None = None,
    header: int | None = None,
    sheet: str | None = None,
    skip: Iterable[int] = (),
    missing: Iterable[Any] = (),
    kinds: Mapping[str, str | Sequence[Any]] | None = None,
    quiet: bool = False,
) -> pd.DataFrame:
    """Read a CSV, TSV, xlsx or ods file into a DataFrame that a tree can learn from, and show what was assumed.

    decimal:     "." or ","
    date_order:  "day" or "month", whichever comes first; dates become ISO text
    header:      the line of the columns' names, counted from 1; 0 if there is none
    skip:        lines to leave out
    missing:     further values that mean "missing", in any column
    kinds:       by column name: "number", "text", "date", or a list of ordered levels
    quiet:       show nothing
    """
    if not isinstance(path, str | os.PathLike):
        raise InputError(
            _("`path` must be a file's name in quotes, not {value}.").format(value=quoted(type(path).__name__))
        )
    chosen = {
        "number": None if decimal is None else one_of(decimal, "decimal", READERS["number"][1]),
        "date": None if date_order is None else one_of(date_order, "date_order", READERS["date"][1]),
    }
    rows, options = _rows(Path(path).expanduser(), encoding, separator, sheet)
    for line in several(skip):
        rows.pop(whole_number(line, "skip", 1), None)
    if not rows:
        raise InputError(_("The file is empty."))
    options["header"] = layout.header_line(rows) if header is None else whole_number(header, "header")
    grid = layout.body(rows, options["header"])
    asked = _kinds(kinds or {}, list(grid.columns))
    columns = [RawColumn(grid[name], asked.get(name), several(missing)) for name in grid.columns]
    table, used = _converted(columns, chosen)
    layout.refuse_sums(table)

    options |= {
        option: " ".join(sorted(used[kind]))
        for kind, option in (("number", "decimal"), ("date", "date_order"))
        if used[kind]
    }
    table = table.reset_index(drop=True)
    merged = [pair for column in columns for pair in column.merged][:11]
    doubtful = sorted(
        {cell for column in columns if column.kind == "text" for cell in column.cells[column.gap & ~column.blank]}
    )
    table.attrs["assumed"] = {
        "options": options,
        "kinds": {column.name: column.kind for column in columns},
        "merged": merged,
        "doubtful": doubtful,
    }
    if not quiet:
        show(account(table))
    return table

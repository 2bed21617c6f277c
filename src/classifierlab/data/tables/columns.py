"""What a column holds. It works on the column's distinct cells, so each spelling is read once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from classifierlab.data.tables import values
from classifierlab.errors import InputError, listed, quoted
from classifierlab.inputs.cases import Column
from classifierlab.inputs.classes import spelling
from classifierlab.language import _, number

Reader = Callable[[Any], Mapping[str, Any]]
READERS: dict[str, tuple[Reader, tuple[str, str]]] = {
    "number": (values.as_number, (".", ",")),
    "date": (values.as_date, ("day", "month")),
}


class RawColumn:
    """For numbers and dates, `readings` has each distinct cell's value under the two conventions; NaN if none fits."""

    def __init__(self, cells: Column, kind: str | Sequence[Any] | None, missing: Iterable[Any]) -> None:
        self.name, self.lines, self.asked = cells.name, cells.index, kind
        self.codes, distinct = pd.factorize(cells)
        self.cells, self.counts = distinct.to_numpy(), np.bincount(self.codes)
        folded, markers = (
            [values.as_text(cell).casefold() for cell in self.cells],
            {"", *values.EXCEL_MISSING, *map(spelling, missing)},
        )
        self.blank = np.array([text in markers for text in folded])
        self.gap = self.blank | np.array([text in values.MISSING for text in folded])
        self.merged: list[str] = []
        self.kind = "text" if kind is None or isinstance(kind, str) else "ordinal"
        has_codes = any(isinstance(cell, str) and values.CODE.fullmatch(cell) for cell in self.cells)
        for name in READERS:
            if kind == name or (kind is None and not has_codes and self._mostly(name)):
                self._read_as(name)
                break

    def _mostly(self, kind: str) -> bool:
        sample = self.codes[~self.gap[self.codes]]
        fits = [bool(READERS[kind][0](cell)) for cell in self.cells[sample[:: 1 + len(sample) // 500]]]
        return sum(fits) > len(fits) / 2

    def _read_as(self, kind: str) -> None:
        reader, conventions = READERS[kind]
        found = ({} if gap else reader(cell) for cell, gap in zip(self.cells, self.gap, strict=True))
        self.kind = kind
        self.readings = pd.DataFrame(
            [[each.get(name, np.nan) for name in conventions] for each in found], columns=conventions
        )
        self._refuse_strays(self.readings.isna().all(axis=1).to_numpy())

    def _where(self, faulty: Any) -> dict[str, Any]:
        code = int(np.argmax(faulty))  # codes are in order of first appearance
        return {
            "line": self.lines[int(np.argmax(self.codes == code))],
            "name": quoted(self.name),
            "value": quoted(self.cells[code]),
        }

    def _refuse_strays(self, unreadable: Any) -> None:
        if (faulty := unreadable & ~self.gap).any():
            message = _(
                "Line {line}: {value} is unlike the other values in the column {name}. Mend it in the file, or use one "
                "of `skip=[{line}]`, `missing=[{value}]` and `kinds={kinds}`."
            )
            raise InputError(message.format(kinds=f"{{{quoted(self.name)}: 'text'}}", **self._where(faulty)))

    def evidence(self) -> set[str]:
        """The conventions that some cell here cannot do without."""
        fits = self.readings.notna()
        return {str(name) for name in fits if (fits[name] & (fits.sum(axis=1) == 1)).any()}

    def convention(self, chosen: str | None, in_file: set[str]) -> str | None:
        """The user's choice, or else what this column shows, or else what the rest of the file shows."""
        if shown := [chosen] if chosen else self.evidence() or (in_file if len(in_file) == 1 else None):
            return max(sorted(shown), key=lambda name: self.counts[self.readings[name].notna()].sum())
        (first, a), (second, b) = self.readings.items()
        if (differ := (a != b).to_numpy() & ~self.gap).any():
            message = _(
                "Line {line}: {value} in the column {name} could be {a} or {b}. Say which, with {first} or {second}."
            )
            shown_as, option = (number, "decimal") if self.kind == "number" else (str, "date_order")
            both = {"a": shown_as(a[differ].iloc[0]), "b": shown_as(b[differ].iloc[0])}
            raise InputError(
                message.format(
                    first=f'`{option}="{first}"`', second=f'`{option}="{second}"`', **both, **self._where(differ)
                )
            )
        return None

    def converted(self, convention: str | None) -> Column:
        if self.kind in READERS:
            distinct = self.readings[convention or self.readings.columns[0]]
            self._refuse_strays(distinct.isna().to_numpy())
            if self.kind == "number" and ((distinct % 1 == 0) & (distinct.abs() < 2**53)).all():
                distinct = distinct.astype("int64")
        else:
            distinct = pd.Series([values.as_text(cell) for cell in self.cells]).mask(self.blank)
            distinct = (
                self._levels(distinct)
                if self.kind == "ordinal"
                else distinct
                if self.asked
                else self._one_spelling(distinct)
            )
        return distinct.take(self.codes).set_axis(self.lines)

    def _one_spelling(self, texts: Column) -> Column:
        """ "Tak", "tak" and "TAK" all become whichever is commonest."""
        commonest: dict[str, str] = {}
        for text in texts.iloc[np.argsort(-self.counts, kind="stable")].dropna():
            if commonest.setdefault(spelling(text), text) != text:
                self.merged.append(f"{text} → {commonest[spelling(text)]}")
        return texts.map(lambda text: commonest[spelling(text)], na_action="ignore")

    def _levels(self, texts: Column) -> Column:
        levels = {spelling(level): level for level in self.asked or ()}
        found = texts.map(lambda text: levels.get(spelling(text)), na_action="ignore")
        if (faulty := found.isna().to_numpy() & ~self.blank).any():
            message = _(
                "Line {line}: {value} is not among the levels given in `kinds` for the column {name}: {levels}."
            )
            raise InputError(message.format(levels=listed(levels.values()), **self._where(faulty)))
        return found.astype(pd.CategoricalDtype(list(levels.values()), ordered=True))

"""One cell's text as a number or a date, under each convention that could have written it."""

import re
from datetime import date
from typing import Any

# Read as missing in a column of numbers or dates. In a column of text they may be real categories.
MISSING = {"na", "n/a", "nan", "null", "none", "?", "-", "–", "—", ".", "n/d", "b.d.", "brak"}
EXCEL_MISSING = {"#n/a", "#n/d", "#n/d!"}  # missing in any column

UNIT = re.compile(r"^(?:R\$|US\$|[$€£])\s*|(?<=^-)(?:R\$|[$€£])\s*|\s*(?:%|zł|PLN|€)$")
NUMBER = {
    mark: re.compile(
        rf"[-+]?(?=[{mark}]?\d)(?:\d*|[1-9]\d{{0,2}}(?:[{other}\s']\d{{3}})+)(?:[{mark}]\d+)?(?:[eE][-+]?\d{{1,3}})?",
        re.ASCII,
    )
    for mark, other in (".,", ",.")
}
CODE = re.compile(r"0\d+|\d{16,}")  # 007 would lose its zeros, and a long one its last digits
DATE = re.compile(r"(\d{4}|\d\d?)([-./])(\d\d?)\2(\d{4}|\d\d?)(?:[ T](\d\d?:\d\d)(:\d\d)?)?")
TIDY = str.maketrans({"−": "-", "\u00a0": " ", "\u202f": " "})
PLAIN = {mark: str.maketrans({mark: ".", other: None, " ": None, "'": None}) for mark, other in (".,", ",.")}


def as_text(cell: Any) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def as_number(cell: Any) -> dict[str, float]:
    """The cell's value under each decimal mark that fits it. "1.234" fits both, with different values."""
    if not isinstance(cell, str):
        return dict.fromkeys(NUMBER, float(cell))
    text, scale = UNIT.sub("", cell.translate(TIDY)), 100 if cell.endswith("%") else 1
    return {mark: float(text.translate(PLAIN[mark])) / scale for mark, shape in NUMBER.items() if shape.fullmatch(text)}


def looks_like_number(cell: Any) -> bool:
    return bool(as_number(cell))


def as_date(cell: Any) -> dict[str, str]:
    """The cell as an ISO date, under each order of day and month that fits it."""
    if not (parts := DATE.fullmatch(str(cell))):
        return {}
    first, mark, second, third, time, seconds = parts.groups()
    clock = f" {time:0>5}{seconds or ':00'}".replace(" 00:00:00", "") if time else ""
    if len(first) == 4:
        orders = dict.fromkeys(["day", "month"], (first, second, third))
    else:
        year = third if len(third) == 4 else f"{19 if third >= '69' else 20}{third}"
        # Nobody puts the month first between points.
        orders = {
            "day": (year, second, first),
            "month": (year, second, first) if mark == "." else (year, first, second),
        }
    readings = {}
    for order, numbers in orders.items():
        try:
            readings[order] = date(*map(int, numbers)).isoformat() + clock if len(numbers[0]) == 4 else ""
        except ValueError:
            continue
    return {order: text for order, text in readings.items() if text}

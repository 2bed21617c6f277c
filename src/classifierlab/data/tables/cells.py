"""From a file to its rows of cells, each under the line number that the user sees."""

import codecs
import csv
import io
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

import charset_normalizer
from python_calamine import CalamineError, CalamineWorkbook

from classifierlab.errors import InputError, listed, quoted
from classifierlab.inputs.classes import find_name
from classifierlab.language import _, current, number

Rows: TypeAlias = dict[int, list[Any]]

MOST_MEGABYTES, MOST_ROWS, MOST_CELLS = 200, 2_000_000, 50_000_000
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
NOTHING = {"", "-", "–", "—"}  # a row of only these is an empty row
SEPARATORS = "\t;|,"  # the comma comes last, since it also turns up in numbers and in sentences


def require_within_limits(size: int = 0, rows: int = 0, cells: int = 0) -> None:
    if size > MOST_MEGABYTES * 10**6 or rows > MOST_ROWS or cells > MOST_CELLS:
        message = _(
            "The file is too large. The limits are {size} MB unpacked, {rows} rows and {cells} cells. Use a sample."
        )
        raise InputError(
            message.format(size=MOST_MEGABYTES, rows=number(MOST_ROWS, ","), cells=number(MOST_CELLS, ","))
        )


def decoded(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    try:
        if encoding is not None:
            return content.decode(encoding).removeprefix("\ufeff"), codecs.lookup(encoding).name
        if best := charset_normalizer.from_bytes(content, cp_isolation=["utf_8", "utf_16", current().code_page]).best():
            return str(best), codecs.lookup(best.encoding).name
    except (UnicodeError, LookupError):
        pass
    raise InputError(
        _('The file cannot be read as text. Name its encoding, as in `encoding="cp1250"`, or save it as xlsx.')
    )


def _records(text: str, separator: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for record in reader:
            yield line, [cell.strip() for cell in record]
            line = reader.line_num + 1
    except csv.Error:
        if strict:
            raise InputError(
                _("Line {line} has a quotation mark that is not properly closed. Mend it in the file.").format(
                    line=line
                )
            ) from None


def _likeliest_separator(text: str) -> str:
    """The one that gives the most lines the same number of cells."""

    def agreeing(separator: str) -> int:
        widths = Counter(len(cells) for _line, cells in islice(_records(text, separator, False), 300) if len(cells) > 1)
        return max(widths.values(), default=0)

    return max(SEPARATORS, key=agreeing)


def of_text(text: str, separator: str | None) -> tuple[Rows, str]:
    require_within_limits(rows=max(text.count("\n"), text.count("\r")) - 1)
    text = unicodedata.normalize("NFC", text)  # macOS may write an accent as a character of its own
    if declared := re.match(r'"?sep=(.)[^\r\n]*', text, flags=re.IGNORECASE):
        text = text[declared.end() :]
    separator = separator or (declared[1] if declared else _likeliest_separator(text[:1_000_000]))
    if not isinstance(separator, str) or len(separator) != 1 or separator in '"\r\n':
        raise InputError(_("`separator` must be one character, not {value}.").format(value=quoted(separator)))
    require_within_limits(cells=text.count(separator))
    if separator != " ":
        # Spaces after a closing quote are harmless, but the strict reader objects to them.
        text = re.sub(rf'" +(?={re.escape(separator)}|\r|\n|$)', '"', text)
    return {
        line: cells for line, cells in _records(text, separator, True) if any(cell not in NOTHING for cell in cells)
    }, separator


def _require_small_workbook(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        require_within_limits(size=sum(entry.file_size for entry in archive.infolist()))
        for name in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
            # One stray cell in a far corner makes a tiny file into billions of cells.
            with archive.open(name) as sheet:
                corner = re.search(rb'dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', sheet.read(4096))
            if corner:
                columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(corner[1])))
                require_within_limits(cells=columns * int(corner[2]))


def _plain(cell: Any) -> Any:
    """Numbers stay numbers, so that no decimal mark has to be guessed for them. All else becomes text."""
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell if isinstance(cell, int | float) else unicodedata.normalize("NFC", str(cell)).strip()


def of_workbook(path: Path, sheet: str | None) -> tuple[Rows, str]:
    try:
        if zipfile.is_zipfile(path):
            _require_small_workbook(path)
        with CalamineWorkbook.from_path(path) as book:
            names = book.sheet_names if sheet is None else [find_name(sheet, book.sheet_names, "sheet")]
            sheets = {name: found for name in names if (found := book.get_sheet_by_name(name)).height}
            if len(sheets) > 1:
                raise InputError(
                    _("The file has several sheets: {names}. Choose one with `sheet=`.").format(names=listed(sheets))
                )
            name, chosen = next(iter(sheets.items()), ("", None))
            grid = chosen.to_python(skip_empty_area=False) if chosen else []
    except (CalamineError, zipfile.BadZipFile) as error:
        message = _("{name} is damaged, locked with a password, or not a spreadsheet ({reason}). Save it again.")
        raise InputError(message.format(name=quoted(path.name), reason=error)) from None
    rows = ((line, [_plain(cell) for cell in cells]) for line, cells in enumerate(grid, 1))
    return {line: cells for line, cells in rows if any(cell not in NOTHING for cell in cells)}, name

"""What a question and its solution are made of: sentences, formulas, tables and figures."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from classifierlab.display.pages import mathml
from classifierlab.display.shown import html_table, paragraph, text_table
from classifierlab.display.templating import macros
from classifierlab.exercises.questions.exact import Exact, nearest
from classifierlab.language import _, local_formula


@dataclass(frozen=True)
class Formula:
    """LaTeX with English abbreviations and decimal points. They are localised when it is shown."""

    latex: str

    def local(self) -> str:
        # As mathematics, TP would be spaced like T times P.
        return re.sub(r"(?<!\\text\{)\b[A-Z]{2,3}\b", r"\\mathrm{\g<0>}", local_formula(self.latex))


@dataclass(frozen=True)
class Grid:
    """A table whose first column names the rows."""

    header: Sequence[object]
    rows: Sequence[Sequence[object]]

    def cells(self) -> tuple[list[str], list[list[str]]]:
        return list(map(str, self.header)), [list(map(str, row)) for row in self.rows]


@dataclass(frozen=True)
class Figure:
    """The description holds all that the picture does, for terminals and screen readers."""

    svg: str
    description: str


Block = str | Formula | Grid | Figure


def as_data(block: Block) -> Any:
    """In a form that JSON can hold."""
    if isinstance(block, Grid):
        block = Grid(*block.cells())
    return block if isinstance(block, str) else [type(block).__name__, *vars(block).values()]


def from_data(data: Any) -> Block:
    kinds: dict[str, Callable[..., Block]] = {"Formula": Formula, "Grid": Grid, "Figure": Figure}
    return data if isinstance(data, str) else kinds[data[0]](*data[1:])


def frac(top: object, bottom: object) -> str:
    return rf"\frac{{{top}}}{{{bottom}}}"


def words(text: str) -> str:
    return rf"\text{{{text}}}"


def digits(value: Exact, places: int = 4) -> str:
    """A step on the way, with one more decimal place than an answer has, and no trailing zeros if it is exact."""
    whole = nearest(value * 10**places)
    text = f"{whole / 10**places:.{places}f}"
    return text.rstrip("0").rstrip(".") if whole == value * 10**places else text


def equation(left: str, right: str, *, exact: bool) -> Formula:
    """A number with four decimal places on the left has most likely been rounded."""
    sign = "=" if exact and not re.search(r"\.\d{4}", left) else r"\approx"
    return Formula(f"{left} {sign} {right}")


def step(*sides: str, value: Exact) -> Formula:
    """Sides of an equation that ends in a value needed later."""
    return equation(" = ".join(sides), digits(value), exact=(value * 10**4).denominator == 1)


def checklist(checks: Iterable[tuple[str, str, bool]]) -> str:
    """A line for each rule, with its comparison and the answer, down to the first that holds."""
    lines = []
    for rule, comparison, holds in checks:
        lines.append(f"{rule}: {comparison}? {_('yes') if holds else _('no')}")
        if holds:
            break
    return "\n".join(lines)


@lru_cache(maxsize=4096)
def _native(latex: str) -> str:
    return mathml(r"\displaystyle " + latex)


def _inline(svg: str) -> str:
    return "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()


def as_html(
    blocks: Iterable[Block], typeset: Callable[[str], str] = _native, address: Callable[[str], str] = _inline
) -> str:
    """Styles are inline, since notebooks and Moodle take no style sheet. `address` says where a drawing is found."""

    parts = macros("classifierlab.display", "results.html")

    def one(block: Block) -> str:
        if isinstance(block, Formula):
            return str(parts.formula(typeset(block.local())))
        if isinstance(block, Grid):
            return html_table(*block.cells(), align="l" + "c" * len(block.header))
        if isinstance(block, Figure):
            return str(parts.drawing(address(block.svg), " ".join(block.description.split())))
        return paragraph(block, with_code=True)

    return "".join(map(one, blocks))


SYMBOLS = {
    "cdot": "·",
    "approx": "≈",
    "le": "≤",
    "kappa": "κ",
    "alpha": "α",
    "ln": "ln",
    "sqrt": "√",
    "left": "",
    "right": "",
    "log_2": "log₂",
    "%": "%",
}


def plain_formula(latex: str) -> str:
    """The little LaTeX that solutions use, as text."""

    def fraction(found: re.Match[str]) -> str:
        return "/".join(f"({side})" if re.search("[ /]", side) else side for side in found.groups())

    text = re.sub(r"(?:\\text|\\mathrm|(?<=\\sqrt)(?=\{\d+\}))\{([^{}]*)\}", r"\1", latex.replace("{,}", ","))
    text = re.sub(r"\\binom\{(\d+)\}\{(\d+)\}", r"C(\1; \2)", re.sub(r"\^\{(\d+)\}", r"^\1", text))
    text = re.sub(r"\\(log_2|[a-z]+|%)", lambda found: SYMBOLS.get(found[1], found[0]), text)
    for _level in range(2):
        text = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", fraction, text)
        text = re.sub(r"(?<=[√^])\{([^{}]*)\}", r"(\1)", text)
    return text


def as_text(blocks: Iterable[Block]) -> str:
    def one(block: Block) -> str:
        if isinstance(block, Formula):
            return "    " + plain_formula(block.local())
        if isinstance(block, Grid):
            return text_table(*block.cells())
        return block.description if isinstance(block, Figure) else block

    return "\n".join(map(one, blocks))

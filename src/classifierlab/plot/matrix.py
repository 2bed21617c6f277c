"""Pictures of a confusion matrix."""

import math
import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.text import Text

from classifierlab.errors import InputError
from classifierlab.inputs.options import one_of, require_kind
from classifierlab.language import _, number
from classifierlab.metrics.formulas import abbreviation
from classifierlab.metrics.matrix import Confusion
from classifierlab.metrics.matrix_display import class_names, count_names
from classifierlab.plot.style import GREY, INK, NEGATIVE, POSITIVE, axes, literal, tint

# Each count's column and row, and the colour of its actual class.
CELLS = {"tp": (0, 0, POSITIVE), "fn": (1, 0, POSITIVE), "fp": (0, 1, NEGATIVE), "tn": (1, 1, NEGATIVE)}
# The row or column that a metric divides by: left, top, width, height.
DENOMINATORS = {
    "sensitivity": (0, 0, 2, 1),
    "specificity": (0, 1, 2, 1),
    "precision": (0, 0, 1, 2),
    "npv": (1, 0, 1, 2),
    "accuracy": (0, 0, 2, 2),
}
MOST_DOTS = 5000


def _frame(matrix: Confusion, ax: Axes, strength: float) -> None:
    for cell, (column, row, colour) in CELLS.items():
        shade = tint(colour, strength if cell in ("tp", "tn") else strength / 3)
        ax.add_patch(Rectangle((column, row), 1, 1, facecolor=shade, edgecolor="white", linewidth=3))
    names = [literal(textwrap.fill(name, 16)) for name in class_names(matrix.positive, matrix.negative)]
    ax.set(xlim=(0, 2), ylim=(2, 0), xlabel=_("predicted class"), ylabel=_("actual class"))
    ax.set_xticks([0.5, 1.5], names)
    ax.set_yticks([0.5, 1.5], names, rotation=90, va="center")
    ax.xaxis.tick_top()
    ax.xaxis.set_label_position("top")
    ax.tick_params(length=0, labelsize=11)
    ax.spines[:].set_visible(False)


def draw_counts(matrix: Confusion, ax: Axes) -> dict[str, Text]:
    """Draw the matrix, and return the four numbers so that an explorer can change them."""
    _frame(matrix, ax, strength=0.4)
    ax.set_aspect("equal", anchor="C")
    counts = {}
    for cell, (column, row, _colour) in CELLS.items():
        ax.text(column + 0.5, row + 0.25, abbreviation(cell.upper()), ha="center", va="center", size=12, color=INK)
        count = number(getattr(matrix, cell))
        size = 22 if max(matrix.tp, matrix.fn, matrix.fp, matrix.tn) < 10_000 else 13
        counts[cell] = ax.text(column + 0.5, row + 0.6, count, ha="center", va="center", size=size, color=INK)
    return counts


def confusion(matrix: Confusion, ax: Axes | None = None, *, metric: str | None = None) -> Axes:
    """The four counts. `metric`, such as "precision", frames the cells that it divides by and gives its value."""
    require_kind(matrix, "matrix", Confusion, "confusion")
    ax = axes(ax, size=(3.8, 3.8))
    draw_counts(matrix, ax)
    if metric is not None:
        left, top, width, height = DENOMINATORS[one_of(metric, "metric", DENOMINATORS)]
        ax.add_patch(Rectangle((left, top), width, height, fill=False, edgecolor=INK, linewidth=3, clip_on=False))
        value = getattr(matrix, metric)
        words = f"{value._name()}\n{value._arithmetic()} = {number(value, '.1%')}"
        ax.annotate(words, (1, 2), (0, -8), textcoords="offset points", ha="center", va="top", size=12)
    return ax


def cases(matrix: Confusion, ax: Axes | None = None) -> Axes:
    """The matrix with a mark for every case: a dot where the classifier was right, a cross where it was wrong."""
    require_kind(matrix, "matrix", Confusion, "confusion")
    if matrix.n > MOST_DOTS:
        raise InputError(
            _("This figure draws every case, and has room for {most}. Use `{other}` instead.").format(
                most=number(MOST_DOTS, ","), other="plot.confusion"
            )
        )
    ax = axes(ax, size=(7.2, 4.4))
    _frame(matrix, ax, strength=0.12)
    per_row = max(10, math.ceil(math.sqrt(2.6 * max(matrix.tp, matrix.fn, matrix.fp, matrix.tn))))
    names = count_names()
    for cell, (column, row, colour) in CELLS.items():
        count = getattr(matrix, cell)
        down, across = np.divmod(np.arange(count), per_row)
        x, y = column + 0.05 + 0.9 * (across + 0.5) / per_row, row + 0.24 + 1.7 * (down + 0.5) / per_row
        ax.scatter(x, y, s=(150 / per_row) ** 2, color=colour, marker="o" if cell in ("tp", "tn") else "X", lw=0)
        words = f"{names[cell]}: {count}"
        ax.text(column + 0.06, row + 0.13, words, va="center", size=11, color=INK if count else GREY)
    return ax

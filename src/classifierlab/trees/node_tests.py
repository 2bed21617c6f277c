"""The questions that a node can ask about a case. In a binary test, branch 0 is "yes" and branch 1 is "no"."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from classifierlab.display import Shown
from classifierlab.inputs.cases import Flags, Floats, Integers
from classifierlab.language import _, number
from classifierlab.trees.attributes import UNSEEN, Attribute, Data

NO_BRANCH = -1  # a value that the test was not made for: the case stops here
MISSING = -2  # the test cannot be asked: the node decides where the case goes


def words(value: Any) -> str:
    if pd.api.types.is_float(value):
        exact = float(f"{value:.12g}") == value
        return number(float(value), ".12g" if exact else ".17g")
    return str(value)


def short(threshold: Any, gap: tuple[float, float] | None) -> str:
    """A learnt threshold, in as few digits as still part the two training values between which it lies."""
    for digits in range(4, 17) if gap else ():
        rounded = float(f"{threshold:.{digits}g}")
        if gap and gap[0] <= rounded < gap[1] and (rounded > gap[0] or threshold == gap[0]):
            return words(rounded)
    return words(threshold)


@dataclass(frozen=True)
class Test(Shown):
    __test__ = False  # tells pytest that this is not one of its tests

    attribute: Any

    def _holds(self, values: Floats, attribute: Attribute) -> Flags:
        raise NotImplementedError

    def _conditions(self) -> list[str]:
        """For each branch, what is true of the cases that take it."""
        raise NotImplementedError

    def _values(self, data: Data, rows: Integers) -> tuple[Floats, Attribute]:
        return data.column(self.attribute).take(rows), data.attribute(self.attribute)

    def _branches(self, data: Data, rows: Integers) -> Integers:
        values, attribute = self._values(data, rows)
        branches = (~self._holds(values, attribute)).astype(np.intp)
        if attribute.kind != "numeric":
            branches[values == UNSEEN] = NO_BRANCH
        branches[np.isnan(values)] = MISSING
        return branches

    def _outcomes(self) -> list[str]:
        return [_("yes"), _("no")]

    def _names(self) -> list[Hashable]:
        return [self.attribute]

    def _text(self) -> str:
        return self._conditions()[0]

    def __str__(self) -> str:
        return self._text()


@dataclass(frozen=True)
class Identity(Test):
    """t(x) = a(x): a branch for each value. None among the values is a branch for missing ones."""

    values: tuple[Any, ...] = ()

    def _branches(self, data: Data, rows: Integers) -> Integers:
        values, attribute = self._values(data, rows)
        known = pd.Index([attribute.code(value) for value in self.values if value is not None], dtype=float)
        return np.where(np.isnan(values), MISSING, known.get_indexer(pd.Index(values)))

    def _outcomes(self) -> list[str]:
        return [_("missing") if value is None else words(value) for value in self.values]

    def _conditions(self) -> list[str]:
        missing = IsMissing(self.attribute)._text()
        return [missing if value is None else f"{self.attribute} = {words(value)}" for value in self.values]

    def _text(self) -> str:
        return f"{self.attribute} = ?"


@dataclass(frozen=True)
class Equality(Test):
    """a(x) = v"""

    value: Any

    def _holds(self, values: Floats, attribute: Attribute) -> Flags:
        return np.equal(values, attribute.code(self.value))

    def _conditions(self) -> list[str]:
        return [f"{self.attribute} {sign} {words(self.value)}" for sign in "=≠"]


@dataclass(frozen=True)
class Membership(Test):
    """a(x) ∈ V, for a set of values V"""

    values: Collection[Any]

    def _holds(self, values: Floats, attribute: Attribute) -> Flags:
        return np.isin(values, [attribute.code(value) for value in self.values])

    def _conditions(self) -> list[str]:
        names = sorted(map(words, self.values)) if isinstance(self.values, set) else list(map(words, self.values))
        return [f"{self.attribute} {sign} {{{'; '.join(names)}}}" for sign in "∈∉"]


@dataclass(frozen=True)
class Inequality(Test):
    """a(x) ≤ θ. For an ordinal attribute θ is one of its levels."""

    threshold: Any
    _gap: tuple[float, float] | None = field(default=None, compare=False, repr=False)

    def _holds(self, values: Floats, attribute: Attribute) -> Flags:
        return values <= attribute.code(self.threshold)

    def _conditions(self) -> list[str]:
        return [f"{self.attribute} {sign} {short(self.threshold, self._gap)}" for sign in "≤>"]


@dataclass(frozen=True)
class Interval(Test):
    """low < a(x) ≤ high"""

    low: Any
    high: Any
    _gaps: tuple[Any, Any] = field(default=(None, None), compare=False, repr=False)

    def _holds(self, values: Floats, attribute: Attribute) -> Flags:
        return (attribute.code(self.low) < values) & (values <= attribute.code(self.high))

    def _conditions(self) -> list[str]:
        low, high = map(short, (self.low, self.high), self._gaps)
        return [f"{self.attribute} {sign} ({low}; {high}]" for sign in "∈∉"]


@dataclass(frozen=True)
class IntervalUnion(Test):
    """a(x) lies in one of several intervals, each given as (low, high)."""

    intervals: Sequence[tuple[Any, Any]]

    def _holds(self, values: Floats, attribute: Attribute) -> Flags:
        parts = [Interval(self.attribute, low, high)._holds(values, attribute) for low, high in self.intervals]
        return np.sum(parts, axis=0) > 0  # type: ignore[no-any-return]

    def _conditions(self) -> list[str]:
        union = " ∪ ".join(f"({words(low)}; {words(high)}]" for low, high in self.intervals)
        return [f"{self.attribute} {sign} {union}" for sign in "∈∉"]


@dataclass(frozen=True)
class IsMissing(Test):
    """a(x) is missing. That a measurement was not taken can itself tell something."""

    def _branches(self, data: Data, rows: Integers) -> Integers:
        values, attribute = self._values(data, rows)
        return np.where(np.isnan(values), 0, np.where((values == UNSEEN) & (attribute.kind != "numeric"), NO_BRANCH, 1))

    def _conditions(self) -> list[str]:
        return [text.format(name=self.attribute) for text in (_("{name}: missing"), _("{name}: known"))]


@dataclass(frozen=True, init=False)
class Linear(Test):
    """w₁·a₁(x) + w₂·a₂(x) + … ≤ θ: one test on several numeric attributes, given as {name: weight}."""

    weights: tuple[float, ...]
    threshold: float

    def __init__(self, weights: Mapping[Hashable, float], threshold: float) -> None:
        self.__dict__.update(attribute=tuple(weights), weights=tuple(weights.values()), threshold=threshold)

    def _names(self) -> list[Hashable]:
        return list(self.attribute)

    def _values(self, data: Data, rows: Integers) -> tuple[Floats, Attribute]:
        terms = [weight * data.column(name)[rows] for name, weight in zip(self.attribute, self.weights, strict=True)]
        return np.sum(terms, axis=0), Attribute(self.attribute, "numeric")

    def _holds(self, values: Floats, attribute: Attribute) -> Flags:
        return values <= attribute.code(self.threshold)

    def _conditions(self) -> list[str]:
        terms = [
            ("− " if weight < 0 else "+ ") + ("" if abs(weight) == 1 else f"{number(abs(weight))}·") + str(name)
            for name, weight in zip(self.attribute, self.weights, strict=True)
        ]
        return [f"{' '.join(terms).removeprefix('+ ')} {sign} {number(self.threshold)}" for sign in "≤>"]

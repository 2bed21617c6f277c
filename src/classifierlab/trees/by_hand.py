"""Trees whose tests a person chooses. Fitting only counts the cases in each node."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Self

import numpy as np

from classifierlab.errors import InputError, listed, quoted
from classifierlab.inputs.cases import Integers, Values
from classifierlab.inputs.options import one_of
from classifierlab.language import _
from classifierlab.trees import impurity, routing
from classifierlab.trees.attributes import Data
from classifierlab.trees.fitted import Tree
from classifierlab.trees.node import Node
from classifierlab.trees.node_tests import (
    MISSING,
    Identity,
    Inequality,
    Interval,
    IntervalUnion,
    Linear,
    Membership,
    Test,
)


@dataclass(frozen=True)
class Split:
    """A test, and what follows it: another Split, a bare test, or nothing, which makes a leaf.

    A binary test is followed by `yes` and `no`, and an identity test by `branches`, as {value: what follows}.
    """

    test: Test
    yes: "Split | Test | None" = None
    no: "Split | Test | None" = None
    branches: Mapping[Any, "Split | Test"] = field(default_factory=dict)


def _checked(plan: Any, data: Data, rows: Integers) -> tuple[Test, list[Any]]:
    """The plan's test, ready for these cases, and what follows each of its branches."""
    plan = plan if isinstance(plan, Split) else Split(plan)
    test = plan.test
    if not isinstance(test, Test):
        message = _(
            "{value} is not a test, such as `cl.trees.Equality(…)`. For a leaf give nothing: it takes the majority."
        )
        raise InputError(message.format(value=quoted(test)))
    needs_order = isinstance(test, Inequality | Interval | IntervalUnion | Linear)
    for attribute in map(data.attribute, test._names()):
        if (needs_order and attribute.kind == "nominal") or (isinstance(test, Linear) and attribute.kind == "ordinal"):
            message = _(
                "The values of {name} are not numbers, so this test cannot use them. Use equality or membership."
            )
            raise InputError(message.format(name=quoted(attribute.name)))
    if isinstance(test, Membership) and not isinstance(test.values, list | tuple | set | frozenset):
        raise InputError(_("A membership test takes a list of values, not {value}.").format(value=quoted(test.values)))
    if isinstance(test, Identity):
        test = _with_values(test, data, rows)
    names = list(test.values) if isinstance(test, Identity) else []
    if any(value not in names for value in plan.branches) or (names and (plan.yes or plan.no)):
        message = _("The branches of the test {test} are: {names}. Give what follows under those names.")
        raise InputError(message.format(test=test, names=listed(names) or "`yes`, `no`"))
    return test, [plan.branches.get(value) for value in names] or [plan.yes, plan.no]


def _with_values(test: Identity, data: Data, rows: Integers) -> Identity:
    attribute, codes = data.attribute(test.attribute), np.unique(data.column(test.attribute)[rows]).tolist()
    values = [None if np.isnan(code) else attribute.levels[int(code)] if attribute.levels else code for code in codes]
    return replace(test, values=tuple(values))


class _Counter:
    """Parts the training cases by a plan's tests, and counts them."""

    def __init__(self, data: Data, y: Integers, measure: impurity.Impurity) -> None:
        self.data, self.y, self.measure, self.n_classes = data, y, measure, int(y.max()) + 1

    def node(self, rows: Integers, depth: int) -> Node:
        counts = np.bincount(self.y[rows], minlength=self.n_classes)
        return Node(counts, self.measure(counts), depth)

    def gain(self, parts: list[Integers]) -> float:
        return impurity.gain([self.node(part, 0).counts for part in parts], self.measure)

    def parts(self, test: Test, rows: Integers) -> tuple[list[Integers], int | None]:
        """The cases of each branch, and the branch of the missing values: their own, or the side that gains more."""
        branches = test._branches(self.data, rows)
        parts, missing = routing.by_branch(rows, branches, len(test._outcomes())), rows[branches == MISSING]
        options: list[tuple[list[Integers], int | None]] = [(parts, None)]
        if len(missing):
            sides = [len(parts) - 1] if isinstance(test, Identity) else [1, 0]
            options = [([*parts[:side], np.append(parts[side], missing), *parts[side + 1 :]], side) for side in sides]
        real = [option for option in options if len(parts) > 1 and all(map(len, option[0]))]
        if not real:
            message = _(
                "The test {test} sends every training case at its node the same way. Change it or leave it out."
            )
            raise InputError(message.format(test=test))
        return max(real, key=lambda option: self.gain(option[0]))

    def build(self, plan: Split | Test) -> Node:
        rows, numbers = np.arange(len(self.y)), count()
        root = self.node(rows, depth=0)
        waiting: list[tuple[Node, Integers, Any]] = [(root, rows, plan)]
        while waiting:
            node, rows, step = waiting.pop()
            node.number = next(numbers)
            if step is None:
                node.stop_reason = "by_hand"
                continue
            node.test, followers = _checked(step, self.data, rows)
            parts, node.missing_branch = self.parts(node.test, rows)
            node.children, node.gain = [self.node(part, node.depth + 1) for part in parts], self.gain(parts)
            waiting += reversed(list(zip(node.children, parts, followers, strict=True)))
        return root


class HandTree(Tree):
    """A tree built to a plan. Its leaves take the majority class of the training cases, like a learnt tree's.

    >>> import pandas as pd
    >>> X = pd.DataFrame({"age": [10, 30, 50, 80]})
    >>> HandTree(Interval("age", 18, 65)).fit(X, ["no", "yes", "yes", "no"]).root_.gain
    0.5
    """

    def __init__(self, plan: Split | Test, criterion: str = "gini") -> None:
        self.plan = plan
        self.criterion = criterion

    def fit(self, X: Any, y: Values) -> Self:
        measure = impurity.IMPURITY[one_of(self.criterion, "criterion", impurity.IMPURITY)]
        return self._adopt(_Counter(*self._read_training(X, y), measure).build(self.plan))

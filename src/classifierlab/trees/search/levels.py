"""Identity, equality and membership tests, for nominal attributes."""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from classifierlab.inputs.cases import Flags, Integers
from classifierlab.trees.attributes import Attribute, Data
from classifierlab.trees.impurity import ROUNDING
from classifierlab.trees.node_tests import Equality, Identity, IsMissing, Membership
from classifierlab.trees.search.scoring import Candidate, Cases, Scan, Scorer

EXACT_LEVELS = 16  # 2¹⁵ subsets are still quick to try
CHEAP_LEVELS = 8  # up to here, trying every subset costs no more than a clever short cut
MOST_MOVES = 20


@cache
def all_subsets(n_groups: int) -> Integers:
    """A column of 0s and 1s for each way to part the groups in two. The last group is always on the 0 side."""
    return (np.arange(1, 2 ** (n_groups - 1)) >> np.arange(n_groups)[:, None]) & 1


class Groups:
    """One attribute at one node: the class counts of each level present, and last those of missing values, if any."""

    def __init__(self, attribute: Attribute, position: int, table: Integers, scorer: Scorer) -> None:
        self.attribute, self.position, self.scorer = attribute, position, scorer
        sizes = table.sum(axis=0)
        self.codes = sizes.nonzero()[0]
        self.table, self.sizes, self.totals = table[:, self.codes], sizes[self.codes], table.sum(axis=1)
        self.has_missing = bool(sizes[-1])
        self.n_levels = len(self.codes) - self.has_missing

    def _levels(self, chosen: Flags | slice) -> tuple[object, ...]:
        return tuple(self.attribute.levels[code] for code in self.codes[: self.n_levels][chosen])

    def _candidate(self, on_left: Flags, equality: bool = False) -> Candidate:
        known = on_left[: self.n_levels]
        if known.all() or not known.any():
            return Candidate(IsMissing(self.attribute.name), None)
        # Either side describes the same split. The shorter list is easier to read.
        if (known.sum(), not known[0]) > ((~known).sum(), known[0]):
            on_left, known = ~on_left, ~known
        values = self._levels(known)
        test = Equality(self.attribute.name, values[0]) if equality else Membership(self.attribute.name, values)
        return Candidate(test, int(not on_left[-1]) if self.has_missing else None)

    def _scan(self, left: Integers, side: Callable[[int], Flags], equality: bool = False) -> Scan:
        scores = self.scorer.binary(left[:-1], left.sum(axis=0), self.totals)
        return Scan([self.position], scores[None], lambda _row, column: self._candidate(side(column), equality))

    def identity(self) -> Scan:
        test = Identity(self.attribute.name, self._levels(slice(None)) + (None,) * self.has_missing)
        candidate = Candidate(test, self.n_levels if self.has_missing else None)
        return Scan([self.position], np.array([[self.scorer.many_way(self.table)]]), lambda _row, _column: candidate)

    def equality(self) -> Scan:
        # With two levels, "= a" and "= b" are one split.
        singles = np.arange(self.n_levels if self.n_levels > 2 else self.n_levels - 1)
        left, groups = self.table[:, singles], np.arange(len(self.codes))
        if self.has_missing:
            gaps = self.table[:, -1:]
            left = np.hstack([left, left + gaps, gaps])

        def side(column: int) -> Flags:
            level = column % len(singles) if column < 2 * len(singles) else -1
            return (groups == level) | ((groups == self.n_levels) & (column >= len(singles)))  # type: ignore[no-any-return]

        return self._scan(left, side, equality=True)

    def membership(self) -> Scan:
        ordering_is_exact = len(self.totals) == 2 and self.scorer.min_samples_leaf == 1
        if self.n_levels <= (CHEAP_LEVELS if ordering_is_exact else EXACT_LEVELS):
            subsets = all_subsets(len(self.codes))
            return self._scan(self.table @ subsets, lambda column: subsets[:, column] == 1)
        return self._by_share(0)[0] if ordering_is_exact else self._heuristic()

    def _by_share(self, of_class: int) -> tuple[Scan, Callable[[int], Flags]]:
        """Line the groups up by one class's share, and cut the line. With two classes the best subset is such a cut."""
        order = np.argsort(self.table[of_class] / self.sizes, kind="stable")
        places = order.argsort()

        def side(column: int) -> Flags:
            return places <= column

        return self._scan(self.table[:, order[:-1]].cumsum(axis=1), side), side

    def _heuristic(self) -> Scan:
        """The best cut of any class's line, improved by moving one group at a time to the other side."""
        lines = (self._by_share(of_class) for of_class in range(len(self.totals)))
        score, on_left = max(
            ((scan.scores.max(), side(int(scan.scores.argmax()))) for scan, side in lines), key=lambda x: x[0]
        )
        for _move in range(MOST_MOVES):
            moved = self.table[:, on_left].sum(axis=1, keepdims=True) + np.where(on_left, -1, 1) * self.table
            scores = self.scorer.binary(moved[:-1], moved.sum(axis=0), self.totals)
            if scores.max() <= score + ROUNDING:
                break
            score = scores.max()
            on_left[scores.argmax()] ^= True
        return Scan([self.position], np.array([[score]]), lambda _row, _column: self._candidate(on_left))


class Levels:
    """Scans the nominal attributes, each through its table of class counts."""

    def __init__(self, data: Data, y: Integers, scorer: Scorer, positions: Integers, kind: str) -> None:
        self.data, self.y, self.scorer, self.kind = data, y, scorer, kind
        self.codes = {
            int(position): np.nan_to_num(data.values[position], nan=len(data.attributes[position].levels)).astype(
                np.int32
            )
            for position in positions
        }

    def scans(self, cases: Cases) -> Iterator[Scan]:
        y, n_classes = cases.classes.searchsorted(self.y[cases.rows]), len(cases.classes)
        for position, codes in self.codes.items():
            attribute = self.data.attributes[position]
            width = len(attribute.levels) + 1
            table = np.bincount(y * width + codes.take(cases.rows), minlength=n_classes * width).reshape(-1, width)
            groups = Groups(attribute, position, table, self.scorer)
            if len(groups.codes) > 1:
                yield {"identity": groups.identity, "equality": groups.equality, "membership": groups.membership}[
                    self.kind
                ]()

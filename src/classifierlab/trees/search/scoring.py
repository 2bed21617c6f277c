"""Scoring many candidate tests at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from classifierlab.inputs.cases import Floats, Integers
from classifierlab.trees.node_tests import Test

NOT_ALLOWED = -1.0  # the score of a candidate that is no real split, or leaves a branch too small
BLOCK = 2**15  # numbers handled at once: enough to keep NumPy busy, and few enough to stay in the cache


class Cases:
    """The training cases at a node. `order` lists them by rising value of each presorted attribute.

    `distinct` says for each of those attributes whether these cases are known to have values that all differ.
    """

    def __init__(self, rows: Integers, order: Integers, counts: Integers, distinct: list[bool]) -> None:
        self.rows, self.order, self.counts, self.distinct = rows, order, counts, distinct
        # Deep in a tree few classes are left, and only those are counted.
        self.classes = counts.nonzero()[0]
        self.totals = counts[self.classes]


class Candidate(NamedTuple):
    test: Test
    missing_branch: int | None


@dataclass
class Scan:
    """Scores, with a row for each of some attributes and a column for each of their candidates.

    Only the candidates that someone asks for are ever made into tests.
    """

    positions: Sequence[int] | Integers
    scores: Floats
    candidate: Callable[[int, int], Candidate]


class Scorer:
    def __init__(self, criterion: str, min_samples_leaf: int, n_cases: int) -> None:
        self.criterion, self.min_samples_leaf = criterion, min_samples_leaf
        if criterion != "gini":
            # n·log₂ n for every count that can occur: looking up is quicker than a logarithm.
            counts = np.arange(n_cases + 1, dtype=np.float64)
            self._n_log_n: Floats = counts * np.log2(np.maximum(counts, 1))

    def binary(self, left: Integers, n_left: Integers, totals: Integers) -> Floats:
        """The score of each test that sends `n_left` cases one way, `left[k]` of them of class k.

        `left` leaves the last class out, since it follows from the others.
        """
        n = sum(totals.tolist())
        n_right = n - n_left
        totals = totals.reshape(-1, *[1] * (left.ndim - 1))
        if self.criterion == "gini":
            scores = _gini_gains(left, n_left, totals[:-1] / n, n_right)
        else:
            scores = self._entropy_scores(left, n_left, totals, n)
        too_small = np.minimum(n_left, n_right) < self.min_samples_leaf
        if np.count_nonzero(too_small):
            np.copyto(scores, NOT_ALLOWED, where=too_small)
        return scores

    def _entropy_scores(self, left: Integers, n_left: Integers, totals: Integers, n: int) -> Floats:
        """n × entropy = n·log n − Σ count·log count, so the gain is a sum of look-ups."""

        def both_sides(count: Integers, total: int | Integers) -> Floats:
            return self._n_log_n.take(count) + self._n_log_n.take(total - count)

        split_information = self._n_log_n[n] - both_sides(n_left, n)
        within = both_sides(left, totals[:-1]).sum(axis=0) + both_sides(n_left - left.sum(axis=0), totals[-1])
        gains: Floats = split_information - self._n_log_n[totals].sum() + within
        return gains / (np.maximum(split_information, 1) if self.criterion == "gain_ratio" else n)

    def many_way(self, table: Integers) -> float:
        """The score of a test with a branch for each column of a table of class counts."""
        sizes, totals, n = table.sum(axis=0), table.sum(axis=1), int(table.sum())
        if len(sizes) < 2 or sizes.min() < self.min_samples_leaf:
            return NOT_ALLOWED
        if self.criterion == "gini":
            return float((table**2 / sizes).sum() / n - totals @ totals / n**2)
        split_information = self._n_log_n[n] - self._n_log_n[sizes].sum()
        gain = split_information - self._n_log_n[totals].sum() + self._n_log_n[table].sum()
        return float(gain / (split_information if self.criterion == "gain_ratio" else n))


def _gini_gains(left: Integers, n_left: Integers, shares: Floats, n_right: Integers) -> Floats:
    """Gini's gain is Σ surplus² / (n_left × n_right).

    A class's surplus is how many more of its cases go left than chance would send. The surpluses add up to 0.
    """
    surplus = left.astype(np.float64)
    surplus -= shares * n_left
    pairs = np.maximum(n_left * n_right, 1.0)
    if len(surplus) == 1:
        gains: Floats = np.square(surplus[0], out=surplus[0])
        weight = 2 / pairs  # the other class's surplus is the same, with the opposite sign
    else:
        gains = surplus.sum(axis=0) ** 2
        gains += np.einsum("k...,k...->...", surplus, surplus)
        weight = 1 / pairs
    gains *= weight
    return gains

"""Is one model really better than another on the same cases?"""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field

import numpy as np
from scipy import stats

from classifierlab.display import Shown
from classifierlab.inputs.cases import Flags, Labels, Values, columns
from classifierlab.inputs.classes import label_pair
from classifierlab.language import _, number
from classifierlab.metrics.intervals import Interval
from classifierlab.metrics.ranking import delong_variance, placements, scored_cases

NO_DIFFERENCE = 1e-12


def p_value_words(p_value: float) -> str:
    if math.isnan(p_value):
        return "p: " + _("undefined: {reason}").format(reason=_("a class has only one case"))
    verdict = (
        _("Chance alone would rarely give a gap this large.")
        if p_value < 0.05
        else _("Chance alone could give a gap this large. That does not show the models to be equal.")
    )
    return (f"p < {number(0.001)}" if p_value < 0.001 else f"p = {number(p_value, '.3f')}") + f". {verdict}"


@dataclass(frozen=True)
class Comparison(Shown):
    """The first model's figure minus the second's, its 95% interval, and the two-sided p-value of no difference."""

    difference: float
    standard_error: float
    interval: Interval
    p_value: float
    _heading: str = field(repr=False, compare=False)

    @classmethod
    def of(cls, difference: float, variance: float, heading: str, degrees_of_freedom: float = math.inf) -> "Comparison":
        """With infinitely many degrees of freedom, Student's t is the normal distribution."""
        error, t = math.sqrt(variance), stats.t(degrees_of_freedom)
        if error < NO_DIFFERENCE:
            p_value = float(abs(difference) < NO_DIFFERENCE)
        else:
            p_value = float(2 * t.sf(abs(difference) / error))
        low, high = np.clip(difference + error * t.ppf([0.025, 0.975]), -1, 1)
        return cls(difference, error, Interval(float(low), float(high)), p_value, heading)

    def _text(self) -> str:
        gap = _("Difference: {difference}. 95% interval: {interval}.")
        sizes = gap.format(difference=number(self.difference, "+.3f"), interval=self.interval._words("+.3f"))
        return "\n".join([self._heading, sizes, p_value_words(self.p_value)])


def compare_auc(truth: Values, scores_a: Values, scores_b: Values, positive: Hashable = None) -> Comparison:
    """DeLong's paired test of two AUCs: each case's placement under A is set against its own under B."""
    truth, *scores = columns(truth=truth, scores_a=scores_a, scores_b=scores_b)
    cases = [
        scored_cases(truth, each, positive, name) for each, name in zip(scores, ["scores_a", "scores_b"], strict=True)
    ]
    a, b = (placements(each.scores[each.is_positive], each.scores[~each.is_positive]) for each in cases)
    areas = {"a": number(a[0].mean(), ".3f"), "b": number(b[0].mean(), ".3f")}
    heading = _("DeLong's paired test. AUC of A: {a}. AUC of B: {b}.").format(**areas)
    return Comparison.of(float(np.mean(a[0] - b[0])), delong_variance(a[0] - b[0], a[1] - b[1]), heading)


@dataclass(frozen=True)
class McNemar(Shown):
    """How many cases only A got right, and only B; A's accuracy minus B's; and the exact two-sided p-value."""

    only_a: int
    only_b: int
    difference: float
    p_value: float

    def _text(self) -> str:
        heading = _("McNemar's exact test. Only A is right: {a}. Only B is right: {b}.")
        return heading.format(a=self.only_a, b=self.only_b) + "\n" + p_value_words(self.p_value)


def _is_right(actual: Labels, guessed: Labels, classes: list[Hashable]) -> Flags:
    right: Flags = np.array([classes.index(name) for name in guessed.names])[guessed.codes] == actual.codes
    return right


def mcnemar(truth: Values, predicted_a: Values, predicted_b: Values) -> McNemar:
    """If two models are equally accurate, each case that only one gets right is a toss of a fair coin.

    >>> mcnemar([1] * 6, [1] * 6, [0] * 6).p_value
    0.03125
    """
    truth, predicted_a, predicted_b = columns(truth=truth, predicted_a=predicted_a, predicted_b=predicted_b)
    a, b = (
        _is_right(*label_pair(truth, predicted_a, "predicted_a")),
        _is_right(*label_pair(truth, predicted_b, "predicted_b")),
    )
    only_a, only_b = int(np.sum(a & ~b)), int(np.sum(b & ~a))
    p_value = min(1.0, 2 * float(stats.binom.cdf(min(only_a, only_b), only_a + only_b, 0.5)))
    return McNemar(only_a, only_b, (only_a - only_b) / len(a), p_value)

"""The precision-recall curve: the same thresholds as the ROC curve, seen from the alarms' side."""

from collections.abc import Hashable

import numpy as np

from classifierlab.display import Shown
from classifierlab.inputs.cases import Floats, Values
from classifierlab.inputs.options import within
from classifierlab.language import _, number
from classifierlab.metrics.roc_curve import RocCurve, roc


class PrecisionRecallCurve(Shown):
    """The result of `precision_recall`. `thresholds` fall, so `recall` rises; `precision` does as it pleases."""

    def __init__(self, curve: RocCurve, prevalence: float | None = None) -> None:
        self._curve, self.positive = curve, curve.positive
        own = len(curve._positives) / (len(curve._positives) + len(curve._negatives))
        self.prevalence = own if prevalence is None else within(prevalence, "prevalence", 1e-9, 1 - 1e-9)
        # The first point of a ROC curve raises no alarm, so it has no precision.
        self.thresholds: Floats = curve.thresholds[1:]
        self.recall: Floats = curve.tpr[1:]
        true_alarms, false_alarms = self.prevalence * self.recall, (1 - self.prevalence) * curve.fpr[1:]
        self.precision: Floats = true_alarms / (true_alarms + false_alarms)

    @property
    def average_precision(self) -> float:
        """The mean, over the positive cases, of the precision at the threshold that first finds each."""
        return float(np.diff(self.recall, prepend=0) @ self.precision)

    def at_prevalence(self, prevalence: float) -> "PrecisionRecallCurve":
        """The curve that the same model would have where this share of the cases is positive."""
        return PrecisionRecallCurve(self._curve, prevalence)

    def _text(self) -> str:
        text = _(
            "Precision-recall curve. Positive class: {name}.\nAverage precision: {value}. Guessing gives: {share}."
        )
        return text.format(
            name=self.positive, value=number(self.average_precision, ".3f"), share=number(self.prevalence, ".3f")
        )


def precision_recall(truth: Values, scores: Values, positive: Hashable = None) -> PrecisionRecallCurve:
    """Precision against recall (sensitivity) at every threshold.

    >>> precision_recall([1, 0, 0, 1], [4, 3, 2, 1], positive=1).average_precision
    0.75
    """
    return PrecisionRecallCurve(roc(truth, scores, positive))

"""What lets a metric explain itself: its name, its formula, and why it can be undefined."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, Self, TypeVar

from classifierlab.display import Shown
from classifierlab.language import N_, _, current, number

Matrix = TypeVar("Matrix")


@dataclass(frozen=True)
class Formula:
    name: str
    text: str
    undefined_when: str
    spec: str = ".1%"


FORMULAS = {
    "accuracy": Formula(N_("accuracy"), "({TP} + {TN}) / {n}", N_("there are no cases")),
    "sensitivity": Formula(N_("sensitivity"), "{TP} / ({TP} + {FN})", N_("no case is actually positive")),
    "specificity": Formula(N_("specificity"), "{TN} / ({TN} + {FP})", N_("no case is actually negative")),
    "precision": Formula(N_("precision"), "{TP} / ({TP} + {FP})", N_("no case was predicted positive")),
    "npv": Formula(N_("negative predictive value"), "{TN} / ({TN} + {FN})", N_("no case was predicted negative")),
    "efficiency": Formula(
        N_("efficiency"), "({TP} / ({TP} + {FN}) + {TN} / ({TN} + {FP})) / 2", N_("one of the classes has no cases")
    ),
    "f1": Formula(
        N_("F1 score"), "2·{TP} / (2·{TP} + {FP} + {FN})", N_("no case is positive or predicted positive"), ".3f"
    ),
    "mcc": Formula(
        N_("Matthews correlation"),
        "({TP}·{TN} − {FP}·{FN}) / √(({TP} + {FP})({TP} + {FN})({TN} + {FP})({TN} + {FN}))",
        N_("a row or a column of the matrix is empty"),
        ".3f",
    ),
}


def metric_name(name: Any) -> Any:
    """The package's name for a metric, given any of those that the lessons teach."""
    key = name.casefold() if isinstance(name, str) else name
    return {"recall": "sensitivity", "ppv": "precision"}.get(key, key) if isinstance(key, str) else key


def abbreviation(count: str) -> str:
    """TP, FN, FP or TN, as the current language writes it."""
    return current().abbreviations.get(count, count)


class Metric(Shown, float):
    """An ordinary float, which in a notebook shows the formula and the counts that gave it."""

    _formula: Formula
    _counts: Mapping[str, int]

    @classmethod
    def of(cls, value: float, name: str, matrix: Any) -> Self:
        metric = cls(value)
        metric._formula = FORMULAS[name]
        metric._counts = {"TP": matrix.tp, "FN": matrix.fn, "FP": matrix.fp, "TN": matrix.tn, "n": matrix.n}
        return metric

    def _name(self) -> str:
        return _(self._formula.name)

    def _symbols(self) -> str:
        return self._formula.text.format(**{count: abbreviation(count) for count in self._counts})

    def _arithmetic(self) -> str:
        return self._formula.text.format(**self._counts)

    def _value(self) -> str:
        if math.isnan(self):
            return _("undefined: {reason}").format(reason=_(self._formula.undefined_when))
        return number(self, self._formula.spec)

    def _text(self) -> str:
        return " = ".join([self._name(), self._symbols(), self._arithmetic(), self._value()])


def explained(definition: Callable[[Matrix], float]) -> Callable[[Matrix], Metric]:
    """Turn the plain float that a definition gives into a Metric of the same name."""

    @wraps(definition)
    def metric(matrix: Matrix) -> Metric:
        return Metric.of(definition(matrix), definition.__name__, matrix)

    return metric

"""The ROC curve."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import permutations
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone

from classifierlab import auc, data, roc
from classifierlab.exercises import Choice, Exercise, Function, Lab, Number, Numbers, Stage


@dataclass(repr=False)
class _Model:
    """What the exercise needs of a trained scikit-learn model. The first attribute is the second class's score."""

    classes_: NDArray[np.generic]

    def predict_proba(self, X: NDArray[Any]) -> NDArray[Any]:
        return np.column_stack([1 - X[:, 0], X[:, 0]])

    def predict(self, X: NDArray[Any]) -> NDArray[np.generic]:
        return np.asarray(self.classes_[self.predict_proba(X).argmax(axis=1)])

    def __repr__(self) -> str:
        return "model"


def _model_trial(labels: list[str] | list[int], positive: str | int, upside_down: bool = False) -> tuple[object, ...]:
    classes = np.array(labels)
    return (
        _Model(classes),
        np.array([[0.1], [0.3], [0.6], [0.4], [0.7], [0.9]]),
        classes.repeat(3)[:: -1 if upside_down else 1],
        positive,
    )


def _cheapest(cost: Callable[[float, float, float, float], float], by_rates: bool = False) -> Callable[..., float]:
    """The student's search, given a formula for the cost of so many false negatives and false positives."""

    def search(ill: NDArray[Any], scores: NDArray[Any], cost_fn: float, cost_fp: float) -> float:
        def total(threshold: float) -> float:
            predicted = scores >= threshold
            count = np.mean if by_rates else np.sum
            return cost(float(count(~predicted[ill])), float(count(predicted[~ill])), cost_fn, cost_fp)

        return float(min(np.unique(scores), key=total))

    return search


ILL = np.array([1, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0], dtype=bool)
SCORES = np.array([0.95, 0.9, 0.85, 0.8, 0.7, 0.6, 0.5, 0.4, 0.35, 0.3, 0.2, 0.1, 0.05])


def _some_model(random: np.random.Generator) -> tuple[object, ...]:
    classes = np.array(["A", "B"])
    return (
        _Model(classes),
        random.random((8, 1)).round(2),
        random.permutation(classes.repeat(4)),
        str(random.choice(classes)),
    )


def _some_costs(random: np.random.Generator) -> tuple[object, ...]:
    """No whole number of one cost makes a whole number of the other, so no two thresholds tie."""
    ill = random.permutation(np.arange(12) < random.integers(3, 8))
    return ill, (random.random(12) + 0.3 * ill).round(1), int(random.choice([13, 29, 53, 101])), 17


# The lab. In each test, `work` has the student's objects as attributes.

PARTS = ["train", "val", "test"]
WANTED = 0.95


def _penguins() -> tuple[pd.DataFrame, "pd.Series[Any]"]:
    """The lab's four measurements, and whether each bird is female, as the second one is."""
    birds = data.penguins()[0].dropna()
    return birds.iloc[:, 1:5], birds.iloc[:, 5] == birds.iloc[1, 5]


def _table(work: Any, *parts: str) -> NDArray[Any]:
    return np.vstack([np.asarray(getattr(work, f"X_{part}"), dtype=float) for part in parts])


def _ranks(table: NDArray[Any]) -> NDArray[Any]:
    """Scaling a column, or taking its logarithm, leaves these as they were."""
    return np.column_stack([np.unique(column, return_inverse=True)[1] for column in table.T])


def _identified(table: NDArray[Any]) -> list[int]:
    """Which birds these are, or −1 for a row that is no bird's. No two birds have the same measurements."""
    birds, attempts = _penguins()[0].to_numpy(dtype=float), []
    for own, theirs in ((birds.round(2), table.round(2)), (_ranks(birds), _ranks(table))):
        places = {tuple(row): place for place, row in enumerate(own.tolist())}
        attempts += [
            [places.get(tuple(row), -1) for row in theirs[:, order].tolist()] for order in permutations(range(4))
        ]
    return min(attempts, key=lambda rows: rows.count(-1))


def _all_rows(work: Any) -> list[int]:
    if not hasattr(work, "rows"):
        work.rows = _identified(_table(work, *PARTS))
    return list(work.rows)


def _is_female(work: Any, *parts: str) -> NDArray[Any]:
    part_of = np.repeat(PARTS, [len(getattr(work, f"X_{part}")) for part in PARTS])
    female = _penguins()[1].to_numpy()[_all_rows(work)]
    return np.concatenate([female[part_of == part] for part in parts])


def _was_scaled_on(table: NDArray[Any]) -> bool:
    """By the traces that the usual scalers leave on the rows that they were fitted to."""
    traces = [table.mean(axis=0), np.median(table, axis=0), [table.min(axis=0), table.max(axis=0) - 1]]
    return any(np.allclose(trace, 0, atol=1e-6) for trace in traces)


def _is_stratified(work: Any) -> bool:
    """Rounding may leave a part a bird or so from its share."""
    share = _penguins()[1].mean()
    return all(abs(np.sum(_is_female(work, part) - share)) <= 1.5 for part in PARTS)


def _scores(work: Any, part: str, column: int = 1) -> NDArray[Any]:
    """`column` 0 gives the other class's."""
    model, probabilities = work.model, work.model.predict_proba(work.X_train)
    females = np.argmax(probabilities[_is_female(work, "train")].mean(axis=0) - probabilities.mean(axis=0))
    return np.asarray(model.predict_proba(getattr(work, f"X_{part}"))[:, females if column else 1 - females])


def _cases_seen(model: Any) -> set[int]:
    """How many cases each fitted part of a model says that it learnt from."""
    parts = [step for _name, step in getattr(model, "steps", [("", model)])]
    counts = [
        getattr(part, name) for part in parts for name in ("n_samples_seen_", "n_samples_fit_") if hasattr(part, name)
    ]
    counts += [part.tree_.n_node_samples[0] for part in parts if hasattr(part, "tree_")]
    counts += [len(part.estimators_samples_[0]) for part in parts if getattr(part, "max_samples", 0) is None]
    return {int(np.max(count)) for count in counts}


def _learnt_from(work: Any, *parts: str) -> bool:
    """Whether the same settings, fitted on these parts, give this very model."""
    again = (
        clone(work.model).fit(_table(work, *parts), _is_female(work, *parts)).predict_proba(_table(work, "val"))[:, 1]
    )
    return bool(np.allclose(again, _scores(work, "val"), atol=1e-4))


def _saw_other_birds(work: Any) -> bool:
    others = [("train", "val", "test"), ("train", "val"), ("train", "test"), ("val",), ("test",)]
    if _cases_seen(work.model) - {len(work.X_train)}:
        return True
    return not _learnt_from(work, "train") and any(_learnt_from(work, *parts) for parts in others)


def _is_best_on(work: Any, part: str, column: int = 1) -> bool:
    """Whether the threshold finds enough of that part's females, with as few false positives as can be."""
    curve = roc(_is_female(work, part) == bool(column), _scores(work, part, column), positive=True)
    theirs = curve.at(float(work.threshold))
    return theirs.sensitivity >= WANTED - 1e-9 and theirs.fp == curve.best(min_sensitivity=WANTED).fp


def _rates(work: Any, part: str, threshold: float | None = None) -> tuple[float, float]:
    curve = roc(_is_female(work, part), _scores(work, part), positive=True)
    m = curve.at(float(work.threshold) if threshold is None else threshold)
    return m.sensitivity, m.specificity


def _comes_from(work: Any, part: str) -> bool:
    """Whether the threshold is one of that part's scores. Where scores repeat, it may be so by chance."""
    scores = _scores(work, part)
    is_telling = len(set(scores)) > 0.9 * len(scores) or not _is_best_on(work, "val")
    return is_telling and work.threshold in scores and work.threshold not in _scores(work, "val")


def _is_on_another_scale(work: Any) -> bool:
    margins = work.model.decision_function(work.X_val) if hasattr(work.model, "decision_function") else []
    return not 0 <= work.threshold <= 1 or work.threshold in margins


def _reports(work: Any, sensitivity: float, specificity: float) -> bool:
    wanted = Numbers(right={"sensitivity": sensitivity, "specificity": specificity}, unit="share")
    return wanted.mark({"sensitivity": work.sensitivity, "specificity": work.specificity}).outcome == "right"


def _reports_instead(other: Callable[[Any], tuple[float, float]]) -> Callable[[Any], bool]:
    return lambda work: not _reports(work, *_rates(work, "test")) and _reports(work, *other(work))


SPLIT = Stage(
    takes="X_train, X_val, X_test",
    faults=[
        (
            lambda work: any(np.shape(getattr(work, f"X_{part}"))[1:] != (4,) for part in PARTS),
            "Each of the three sets should have all four columns of `measurements`.",
        ),
        (
            lambda work: -1 in _all_rows(work),
            "These rows are not the birds of `measurements`, each once. If you scale them, fit one scaler on the "
            "training set, and apply that same scaler to all three.",
        ),
        (
            lambda work: (
                not _was_scaled_on(_table(work, "train"))
                and any(_was_scaled_on(_table(work, *parts)) for parts in (PARTS, PARTS[:2]))
            ),
            "The data were scaled before the split, so other birds have influenced the training. Split first, and "
            "fit the scaler on the training set.",
        ),
        (
            lambda work: len(set(_all_rows(work))) < len(_all_rows(work)),
            "Some birds are in two of the sets. Apply the second split only to the birds that the first one left over.",
        ),
        (lambda work: len(_all_rows(work)) < len(_penguins()[0]), "Some birds are in none of the sets."),
        (
            lambda work: min(len(work.X_val), len(work.X_test)) < 30 or len(work.X_train) < 100,
            "One of the sets is too small. Give training at least 100 birds, and each of the others at least 30.",
        ),
        (
            lambda work: not _is_stratified(work),
            "The sets have different shares of females. Pass `stratify=` to both splits.",
        ),
    ],
    why="Every bird is in exactly one set, and the sets have the same share of females.",
)
MODEL = Stage(
    takes="model",
    faults=[
        (
            lambda work: not hasattr(work.model, "predict_proba"),
            "A threshold needs scores, so choose a model that has `predict_proba`, and pass the model itself.",
        ),
        (lambda work: not hasattr(work.model, "classes_"), "The model has not been fitted yet."),
        (
            _saw_other_birds,
            "The model has learnt from birds outside the training set. Fit it on the training set alone.",
        ),
        (
            lambda work: auc(_is_female(work, "val"), _scores(work, "val"), positive=True) < 0.7,
            "The model hardly tells the sexes apart. Was it fitted with the training birds' own labels? If you scaled "
            "the sets by hand, pass the scaled ones.",
        ),
    ],
    why="The model has seen only the training birds.",
)
THRESHOLD = Stage(
    takes="threshold",
    faults=[
        (lambda work: not isinstance(work.threshold, Real), "The threshold should be one number."),
        (
            _is_on_another_scale,
            "That threshold is not on the scale of `predict_proba`, which runs from 0 to 1. Use its scores.",
        ),
        (
            lambda work: not _is_best_on(work, "val") and work.threshold in (0, 1),
            "Did the curve get predictions from `predict`? It needs the scores from `predict_proba`.",
        ),
        (
            lambda work: not _is_best_on(work, "val") and work.threshold == 0.5,
            "That is the default threshold. Choose the one that meets the requirement.",
        ),
        (
            lambda work: _comes_from(work, "test"),
            "That threshold is one of the test birds' scores. Choose it on the validation set, and keep the test "
            "set for the end.",
        ),
        (
            lambda work: _comes_from(work, "train"),
            "That threshold is one of the training birds' scores. Results on those birds are too optimistic, so choose "
            "it on the validation set.",
        ),
        (
            lambda work: not _is_best_on(work, "val") and float(work.threshold) in _scores(work, "val", column=0),
            "That threshold comes from the males' scores. Take the column of `predict_proba` that belongs to the "
            "females.",
        ),
        (
            lambda work: _rates(work, "val")[0] < WANTED - 1e-9,
            "That threshold gives a sensitivity under 95% on the validation set. Lower it, and do not round it.",
        ),
        (
            lambda work: not _is_best_on(work, "val"),
            "That threshold meets the requirement, but a higher threshold would too, with fewer false positives.",
        ),
        (
            lambda work: _rates(work, "val")[1] == 0,
            "This model meets the requirement only by calling every bird female. Try one with more distinct scores.",
        ),
    ],
    why="On the validation set, no threshold that meets the requirement has fewer false positives.",
)
REPORT = Stage(
    takes="sensitivity, specificity",
    faults=[
        (
            _reports_instead(lambda work: _rates(work, "val")),
            "Those are the validation set's figures, which helped to choose the threshold. Report the test set's.",
        ),
        (
            _reports_instead(lambda work: _rates(work, "train")),
            "Those are the training set's figures. Report the test set's.",
        ),
        (
            _reports_instead(lambda work: _rates(work, "test", 0.5)),
            "Those figures are for the threshold 0.5, which `predict` uses. Compare the scores with your own "
            "threshold.",
        ),
        (
            _reports_instead(lambda work: _rates(work, "test")[::-1]),
            "Sensitivity and specificity have changed places. The females are the positive class.",
        ),
        (
            _reports_instead(lambda work: (_rates(work, "test")[0], 1 - _rates(work, "test")[1])),
            "Your specificity is the false positive rate. Subtract it from 1.",
        ),
        (
            lambda work: not _reports(work, *_rates(work, "test")),
            "Those are not this model's figures on the test set. Predict female when the score is at or "
            "above the threshold, and count again.",
        ),
    ],
    why="Those are the figures to report, whether or not they still meet the requirement.",
)


EXERCISES: dict[str, Exercise] = {
    "02/point": Numbers(
        right={"x": 3 / 8, "y": 4 / 5},
        why="At this threshold, 3 of the 8 benign tumours and 4 of the 5 malignant ones are predicted positive.",
        mistakes=[
            (
                {"x": 4 / 5, "y": 3 / 8},
                "The axes are swapped. Sensitivity is vertical, and the false positive rate is horizontal.",
            ),
            ({"x": 5 / 8, "y": 4 / 5}, "Your `x` is the specificity. The horizontal axis is 1 − specificity."),
            (
                {"x": 2 / 8, "y": 2 / 5},
                "You left out the scores that equal the threshold. Those cases are predicted positive too.",
            ),
            ({"x": 4 / 7, "y": 4 / 5}, "Your `x` is the precision, which is on neither axis of a ROC plot."),
            (
                {"x": 3 / 7, "y": 4 / 5},
                "You divided the false positives by all the positive predictions. Divide by all the benign tumours.",
            ),
            ({"x": 3, "y": 4}, "Those are the right counts. Divide each by the size of its class."),
        ],
        hints=[
            "In each group, count the scores that are at or above the threshold.",
            "`y` is a share of the 5 malignant tumours, and `x` is a share of the 8 benign ones.",
        ],
    ),
    "02/read": Number(
        right=1 - 0.4,
        tolerance=0.025,
        why="The curve first reaches a sensitivity of 90% at a false positive rate of 40%.",
        mistakes=[
            (0.4, "That is the false positive rate, straight from the axis. Specificity is 1 minus that."),
            (0.8, "At that specificity the sensitivity is only 80%, which is too low."),
            (0.3, "That point has a sensitivity of 100%, more than is required. Look further left."),
            (0.9, "At a specificity of 90% the sensitivity is only 60%. Start from the vertical axis."),
        ],
        hints=[
            "Find 90% on the vertical axis, and go right until you meet the curve.",
            "Now go down to the horizontal axis, and read its label carefully.",
        ],
    ),
    "02/pairs": Number(
        right=auc([1, 1, 1, 0, 0, 0, 0], [9, 6, 4, 7, 4, 4, 1], positive=1),
        why="Of the 12 pairs, 8 are in the right order and 2 are tied.",
        mistakes=[
            (8 / 12, "You counted the tied pairs as 0. Each is worth one half."),
            (10 / 12, "You counted the tied pairs as 1. Each is worth one half."),
            (8 / 10, "You left the ties out. They stay among the 12 pairs, and each is worth one half."),
            (3 / 12, "You counted the pairs in which the negative case scores higher."),
            (9, "That is the total over the pairs. Divide it by the number of pairs."),
        ],
        hints=[
            "Compare each of the 3 positive cases with each of the 4 negative ones.",
            "The 9 is above all four negative scores, and the 6 is above three. How much does the 4 add?",
        ],
    ),
    "02/bug": Function(
        draw=_some_model,
        right=lambda model, X, y, positive: auc(
            y, model.predict_proba(X)[:, list(model.classes_).index(positive)], positive=positive
        ),
        parameters="model, X, y, positive",
        trials=[
            _model_trial([0, 1], 1),
            _model_trial(["A", "B"], "A"),
            _model_trial(["no", "yes"], "yes"),
            _model_trial(["ill", "well"], "ill"),
            _model_trial([0, 1], 0, upside_down=True),
        ],
        why="The columns follow `model.classes_`, which is sorted. Translate the labels, and the order may change.",
        mistakes=[
            (
                lambda model, X, y, positive: auc(y, model.predict_proba(X)[:, 1], positive=positive),
                'With the labels `"A"` and `"B"` and `positive="A"`, it gives 1/9 for a model whose AUC is 8/9.',
            ),
            (
                lambda model, X, y, positive: auc(y, model.predict_proba(X)[:, 0], positive=positive),
                "Now it fails whenever the positive class sorts last. No fixed column is always right.",
            ),
            (
                lambda model, X, y, positive: max(auc(y, column, positive) for column in model.predict_proba(X).T),
                "Replacing every low AUC with 1 − AUC hides a model that really is bad. "
                "Choose the column by its class.",
            ),
            (
                lambda model, X, y, positive: auc(y, model.predict(X) == positive, positive=positive),
                "You passed predictions, so the result is the balanced accuracy. The AUC needs the scores.",
            ),
        ],
        hints=[
            "Whose probabilities are in column 1?",
            "Look up the position of `positive` in `model.classes_`, as the lesson did for the logistic regression.",
        ],
    ),
    "02/claim": Choice(
        right="d",
        why="A threshold picks one point of the curve. The AUC describes the whole curve, and no threshold changes it.",
        mistakes=[
            ("a", "Sensitivity does rise. But go back to the slider: does the curve move, or only the point?"),
            ("b", "There will be more false positives, but the curve already includes every threshold, this one too."),
            ("c", "The threshold plays no part in training. It is applied afterwards, to the model's scores."),
        ],
        hints=[
            "What do you pass to `roc_auc_score`? Is a threshold among the arguments?",
            "The AUC counts the pairs that are in the right order. Does a threshold change anybody's score?",
        ],
    ),
    "02/cost": Function(
        draw=_some_costs,
        right=_cheapest(lambda fn, fp, cost_fn, cost_fp: cost_fn * fn + cost_fp * fp),
        parameters="ill, scores, cost_fn, cost_fp",
        trials=[(ILL, SCORES, *costs) for costs in [(3, 1), (1, 3), (5, 1), (3, 2), (7, 2), (4, 3)]],
        why="A complete search would also try a threshold above every score, which gives no positive predictions.",
        mistakes=[
            (
                _cheapest(lambda fn, fp, cost_fn, cost_fp: cost_fp * fn + cost_fn * fp),
                "The costs are swapped. `cost_fn` is the cost of a false negative: ill, but predicted negative.",
            ),
            (
                _cheapest(lambda fn, fp, _cost_fn, _cost_fp: fn + fp),
                "You count the errors, but do not weight them by their costs.",
            ),
            (
                _cheapest(lambda fn, _fp, cost_fn, _cost_fp: cost_fn * fn),
                "Your function always prefers a very low threshold. Did you include the cost of the false positives?",
            ),
            (
                _cheapest(lambda fn, fp, cost_fn, cost_fp: cost_fn * fn + cost_fp * fp, by_rates=True),
                "You weighted the two rates. Costs arise for each patient, so weight the counts.",
            ),
        ],
        hints=[
            "Count the false negatives and the false positives as in lesson 01, with `&` and `~`.",
            "The false negatives are `np.sum(ill & ~predicted)`. Multiply each count by its cost, and add.",
        ],
    ),
    "02/lab": Lab(
        stages=[SPLIT, MODEL, THRESHOLD, REPORT],
        why="You have chosen a threshold on one set and measured it on another.",
        hints=[
            "Call `train_test_split` twice, as this lesson did for the tumours. Then fit a pipeline on the "
            "training set.",
            "`roc_curve` gives `fpr`, `tpr` and `thresholds`, with the thresholds decreasing. Take the first one "
            "whose `tpr` is at least 0.95.",
            "`test_scores >= threshold` gives the predictions. `recall_score` then gives the sensitivity and, with "
            "`pos_label=False`, the specificity.",
        ],
    ),
}

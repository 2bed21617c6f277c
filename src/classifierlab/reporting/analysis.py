"""The report's calculations. Half of the cases train, a quarter make the choices, and a quarter are tested once."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.dummy import DummyClassifier

from classifierlab.inputs.cases import Column
from classifierlab.language import _
from classifierlab.metrics.class_scores import multiclass_auc
from classifierlab.metrics.matrix import Confusion
from classifierlab.metrics.roc_curve import RocCurve, roc
from classifierlab.reporting import models
from classifierlab.reporting.screening import Screened
from classifierlab.resampling.repeating import stability
from classifierlab.resampling.study import Study
from classifierlab.trees.classifier import TreeClassifier


@dataclass(frozen=True)
class Decision:
    """One class against the rest, at a threshold chosen on the validation cases."""

    rule: Mapping[str, float]
    validation: RocCurve
    chosen: Confusion
    curves: dict[str, RocCurve]  # on the test cases, by model
    tested: Confusion


@dataclass(frozen=True)
class Analysis:
    model: str  # the one that the first two analyses are about
    sizes: tuple[int, int, int]  # training, validation, test
    truth: Column  # of the test cases
    scores: pd.DataFrame  # the model's, for the test cases: a column for each class
    decision: Decision | None
    study: Study
    baseline: str
    tree: TreeClassifier | None = None


def _decision(
    model: str,
    scores: Mapping[str, pd.DataFrame],
    y: Column,
    test: np.ndarray,
    val: np.ndarray,
    positive: str,
    rule: Mapping[str, float],
) -> Decision:
    validation = roc(y[val], scores[model][positive][val], positive)
    chosen = validation.best(**rule)
    curves = {name: roc(y[test], own[positive][test], positive) for name, own in scores.items()}
    return Decision(rule, validation, chosen, curves, curves[model].at(chosen._short_threshold))


def of_models(cases: Screened, positive: str | None, rule: Mapping[str, float], runs: int) -> Analysis:
    X, y, piles = cases.X, cases.y, models.dealt(cases.y, 4)
    test, val, train = piles == 0, piles == 1, piles > 1
    pruned, logistic, baseline = _("pruned tree"), _("logistic regression"), _("majority class")
    # The study comes first: if a model cannot cope with these data, it says which one.
    rivals = {
        pruned: models.SelfPruningTree(),
        _("full tree"): TreeClassifier(),
        logistic: models.logistic_regression(X),
        baseline: DummyClassifier(),
    }
    # Codes in order of appearance, so that a tied leaf falls the same way whatever the classes are called.
    study = stability(rivals, X, y.factorize()[0], runs=runs)
    tree = models.pruned_tree(X[train], y[train], X[val], y[val])
    fitted = {pruned: tree, logistic: models.logistic_regression(X).fit(X[train], y[train])}
    scores = {name: pd.DataFrame(each.predict_proba(X), y.index, each.classes_) for name, each in fitted.items()}
    model = max(scores, key=lambda name: round(multiclass_auc(y[val], scores[name][val]), 9))
    decision = None if positive is None else _decision(model, scores, y, test, val, positive, rule)
    return Analysis(
        model, (train.sum(), val.sum(), test.sum()), y[test], scores[model][test], decision, study, baseline, tree
    )


def of_scores(cases: Screened, positive: str, rule: Mapping[str, float], runs: int) -> Analysis:
    """Nothing is trained, so half of the cases choose the threshold and half test it."""
    y, model, baseline = cases.y, _("the given scores"), _("majority class")
    test, scores = models.dealt(y, 2) == 0, cases.X.set_axis([positive], axis=1)
    study = stability({model: models.ScoreCutter(rule), baseline: DummyClassifier()}, cases.X, y == positive, runs=runs)
    decision = _decision(model, {model: scores}, y, test, ~test, positive, rule)
    return Analysis(model, (0, int(np.sum(~test)), test.sum()), y[test], scores[test], decision, study, baseline)

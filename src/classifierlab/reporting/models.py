"""The models that a report tries."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from classifierlab.inputs.cases import Integers
from classifierlab.metrics.roc_curve import roc
from classifierlab.trees.classifier import TreeClassifier

PRICES = np.geomspace(1e-5, 0.1, 17)
LEAST_LEAF = 3


def dealt(y: Any, piles: int) -> Integers:
    """A pile for each case. Each class is shuffled and dealt round like cards, so every pile gets its share."""
    codes = pd.factorize(np.asarray(y))[0]
    order = np.lexsort((np.random.default_rng(0).permutation(len(codes)), codes))
    return order.argsort() % piles


def pruned_tree(X: pd.DataFrame, y: Any, X_val: pd.DataFrame, y_val: Any) -> TreeClassifier:
    """The smallest tree with the best Brier score on the validation cases. Accuracy would prune a rare class away."""
    tree = TreeClassifier(min_samples_leaf=LEAST_LEAF).fit(X, y)
    data, outcomes = tree._read(X_val), np.equal.outer(np.asarray(y_val), tree.classes_)
    scored = []
    for price in PRICES:
        tree = tree.pruned(ccp_alpha=float(price))
        scored.append((round(float(np.mean((tree._shares[tree._stops(data)] - outcomes) ** 2)), 12), tree))
    return min(reversed(scored), key=lambda pair: pair[0])[1]


class SelfPruningTree(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Chooses its price of a leaf inside each training set, so that no run's test cases have a say."""

    def fit(self, X: pd.DataFrame, y: Any) -> Self:
        held = dealt(y, 3) == 0
        price = pruned_tree(X[~held], y[~held], X[held], y[held]).ccp_alpha
        self.tree_ = TreeClassifier(min_samples_leaf=LEAST_LEAF, ccp_alpha=price).fit(X, y)
        return self

    def predict(self, X: pd.DataFrame) -> Any:
        return self.tree_.predict(X)


class ScoreCutter(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Someone else's scores as a model: all that it learns is the threshold. The classes are True and False."""

    def __init__(self, rule: Mapping[str, float]) -> None:
        self.rule = rule

    def fit(self, X: pd.DataFrame, y: Any) -> Self:
        self.threshold_ = roc(y, X, positive=True).best(**self.rule).threshold
        return self

    def predict(self, X: pd.DataFrame) -> Any:
        return X.iloc[:, 0].to_numpy() >= self.threshold_


def logistic_regression(X: pd.DataFrame) -> Any:
    """It needs numbers and no gaps. Filling and coding are steps of the pipeline, so they learn only from training."""
    numeric = list(X.select_dtypes("number").columns)
    filled = make_pipeline(
        SimpleImputer(strategy="median", add_indicator=True, keep_empty_features=True), StandardScaler()
    )
    coded = OneHotEncoder(handle_unknown="ignore", max_categories=30)
    columns = make_column_transformer((filled, numeric), (coded, [name for name in X.columns if name not in numeric]))
    return make_pipeline(columns, LogisticRegression(max_iter=1000))

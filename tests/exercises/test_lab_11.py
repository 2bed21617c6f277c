"""Lesson 11's lab, done in several right ways and with the usual mistakes."""

import re

import labs
import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingClassifier, HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.inspection import permutation_importance
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import classifierlab as cl
from classifierlab.language import _, available

PARTS = ["X_train", "X_val", "y_train", "y_val"]
FOREST = "oob_score=True, random_state=0).fit(X_train, y_train)"
BOOSTER = "GradientBoostingClassifier(random_state=0).fit(X_train, y_train)"
AUC = "roc_auc_score(y_val, forest.predict_proba(X_val)[:, 1])"
SHUFFLED = "(forest, X_val, y_val"


def coded():
    X, y = cl.data.credit()
    return X.apply(lambda column: column.cat.codes if column.dtype == "category" else column), y


def marked(*changes):
    X, y = coded()
    names = {"cl": cl, "np": np, "pd": pd, "loans": X, "defaulted": y == _("defaulted")}
    return labs.solved("11", changes, names)["reply"]


def marked_at(stage, changes):
    """The checker stops at the first wrong stage, so before the last one the slow shuffles can wait."""
    unshuffled = [("shuffles = ", "# "), ("importances = ", "importances = ...  # ")]
    return marked(*changes, *unshuffled * (stage < 4))


def aucs(X, y, **models):
    return {f"{name}_auc": roc_auc_score(y, model.predict_proba(X)[:, 1]) for name, model in models.items()} | models


@pytest.mark.parametrize("code", available())
def test_the_lessons_solution_passes(code):
    cl.set_language(code)
    assert marked().message.count("✓") == 4


@pytest.mark.parametrize("seed, code", list(enumerate(available(), 1)))
def test_labels_in_words_with_sorted_percentages_pass(seed, code):
    cl.set_language(code)
    X, y = coded()
    X_train, X_val, y_train, y_val = parts = train_test_split(X, y, test_size=0.2, stratify=y, random_state=seed)
    forest = RandomForestClassifier(150, min_samples_leaf=3, oob_score=True, random_state=seed).fit(X_train, y_train)
    booster = HistGradientBoostingClassifier(max_depth=2, random_state=seed).fit(X_train, y_train)
    falls = permutation_importance(forest, X_val, y_val, scoring="roc_auc", random_state=seed).importances_mean
    work = aucs(X_val, y_val, forest=forest, booster=booster) | dict(zip(PARTS, parts, strict=True))
    importances = pd.Series(100 * falls, index=X.columns).sort_values().round(1)
    assert cl.check("11/lab", **work, oob_error=f"{1 - forest.oob_score_:.1%}", importances=importances)


@pytest.mark.parametrize("seed", range(3))
def test_shuffling_scaled_arrays_by_hand_with_repaid_as_class_1_passes(seed):
    X, y = coded()
    X, y = X.to_numpy()[:, ::-1], (y == "repaid").to_numpy().astype(int)
    X_train, X_val, y_train, y_val = train_test_split(X, y, test_size=0.4, stratify=y, random_state=seed)
    X_train, X_val = map(StandardScaler().fit(X_train).transform, (X_train, X_val))
    forest = RandomForestClassifier(oob_score=True, random_state=seed).fit(X_train, y_train)
    booster = GradientBoostingClassifier(n_estimators=500, n_iter_no_change=10, random_state=seed).fit(X_train, y_train)
    work = aucs(X_val, y_val, forest=forest, booster=booster)
    random, falls = np.random.default_rng(seed + 1), np.zeros((8, 5))
    for column, repeat in np.ndindex(falls.shape):
        shuffled = X_val.copy()
        random.shuffle(shuffled[:, column])
        falls[column, repeat] = work["forest_auc"] - roc_auc_score(y_val, forest.predict_proba(shuffled)[:, 1])
    work |= {"oob_error": round(1 - forest.oob_score_, 3), "importances": falls.mean(axis=1).tolist()}
    assert cl.check("11/lab", X_train=X_train, X_val=X_val, y_train=y_train, y_val=y_val, **work)


def test_a_pipeline_a_search_and_the_whole_result_of_shuffling_pass():
    X, y = coded()
    X_train, X_val, y_train, y_val = parts = train_test_split(X, y, test_size=0.25, stratify=y, random_state=5)
    forest = make_pipeline(StandardScaler(), RandomForestClassifier(oob_score=True, random_state=1))
    search = GridSearchCV(GradientBoostingClassifier(random_state=2), {"max_depth": [1, 2]}, cv=2)
    work = aucs(X_val, y_val, forest=forest.fit(X_train, y_train), booster=search.fit(X_train, y_train))
    work["importances"] = permutation_importance(forest, X_val, y_val, scoring="roc_auc", n_repeats=8, random_state=3)
    assert cl.check("11/lab", **dict(zip(PARTS, parts, strict=True)), **work, oob_error=1 - forest[-1].oob_score_)


MISTAKES = [
    (1, "in that order", [("y_val=y_val", "y_val=y_train")]),
    (1, "exactly once", [("X_train=X_train", "X_train=loans"), ("y_train=y_train", "y_train=defaulted")]),
    (1, "do not match", [("y_train=y_train", "y_train=y_train[::-1]")]),
    (1, "20% to 40%", [("0.3", "0.1")]),
    (1, "different shares", [("stratify=defaulted, random_state=0", "random_state=0")]),
    (2, "should be a fitted", [("forest=forest", "forest=booster")]),
    (2, "at least 100", [("oob_score=True", "50, oob_score=True")]),
    (2, "no out-of-bag", [("oob_score=True, ", ""), ("1 - forest.oob_score_", "0.25")]),
    (2, "more than the training set", [(FOREST, "oob_score=True, random_state=0).fit(loans, defaulted)")]),
    (2, "Fit the forest on", [(FOREST, "oob_score=True, random_state=0).fit(X_val, y_val)")]),
    (2, "out-of-bag accuracy", [("1 - forest.oob", "forest.oob")]),
    (2, "the training error", [("forest.oob_score_", "forest.score(X_train, y_train)")]),
    (2, "the validation error", [("forest.oob_score_", "forest.score(X_val, y_val)")]),
    (3, "should be a fitted", [("booster=booster", "booster=forest")]),
    (3, "a different model", [(BOOSTER, "GradientBoostingClassifier(random_state=0).fit(loans, defaulted)")]),
    (3, "other class's scores", [("[:, 1]", "[:, 0]")]),
    (3, "predicted classes", [("predict_proba(X_val)[:, 1]", "predict(X_val)")]),
    (3, "on the training set", [(AUC, AUC.replace("val", "train"))]),
    (3, "the other model", [("booster.predict_proba", "forest.predict_proba")]),
    (3, "an accuracy", [(AUC, "forest.score(X_val, y_val)")]),
    (4, "eight numbers", [("importances=importances", "importances=shuffles.importances")]),
    (4, "impurity importances", [("shuffles.importances_mean", "forest.feature_importances_")]),
    (4, "falls in accuracy", [('scoring="roc_auc", ', "")]),
    (4, "on the training set", [(SHUFFLED, "(forest, X_train, y_train")]),
    (4, "importances of `booster`", [(SHUFFLED, "(booster, X_val, y_val")]),
    (4, "not the forest's mean falls", [("importances_mean", "importances_std")]),
]


@pytest.mark.parametrize("stage, advice, changes", MISTAKES)
def test_a_usual_mistake_is_named_at_its_stage(stage, advice, changes):
    assert re.search(f"✗ Stage {stage} of 4: .*{advice}", marked_at(stage, changes).message)


@pytest.mark.parametrize("code", ["pt", "pl"])
@pytest.mark.parametrize("stage, advice, changes", MISTAKES[2::4])
def test_a_mistake_is_named_in_the_readers_language(code, stage, advice, changes):
    cl.set_language(code)
    reply = marked_at(stage, changes)
    assert reply.outcome == "wrong" and reply.message.count("✓") == stage - 1 and advice not in reply.message


@pytest.mark.parametrize("name", ["X_val", "forest", "oob_error", "booster_auc", "importances"])
def test_an_object_of_the_wrong_kind_is_a_wrong_answer_and_no_crash(name):
    assert marked((f"{name}={name}", f"{name}='words'")).outcome == "wrong"

"""Fitting and predicting, against scikit-learn's compiled trees."""

from functools import partial

import numpy as np
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

import classifierlab as cl
from benchmarks.measuring import against, extra_memory, in_turns, mebibytes, ratios, repeated, require_agreement
from benchmarks.samples import nominal, numeric


def require_same_tests(work, ours, theirs):
    """Compare the two trees from the root down. They may part ways only where two tests are equally good."""
    waiting = [(ours.root_, 0)]
    while waiting:
        node, at = waiting.pop()
        sides = [theirs.children_left[at], theirs.children_right[at]]
        require_agreement(work, node.counts, theirs.value[at, 0] * theirs.n_node_samples[at], 1e-6)
        require_agreement(work, bool(node.children), sides[0] >= 0)
        if node.children:
            left_over = np.average(theirs.impurity[sides], weights=theirs.n_node_samples[sides])
            require_agreement(work, node.gain, theirs.impurity[at] - left_over)
            if not node.ties:
                waiting += zip(node.children, sides, strict=True)


def full_tree(name, X, y, most, rounds, calls=1):
    """Returns the row, and the two fitted trees."""
    models = [cl.TreeClassifier(), DecisionTreeClassifier(random_state=0)]
    times, (ours, theirs) = in_turns([repeated(partial(model.fit, X, y), calls) for model in models], rounds)
    require_same_tests(name, ours, theirs.tree_)
    require_agreement(name, ours.predict(X), theirs.predict(X))
    return against(f"full tree, {name}", "scikit-learn", *(each / calls for each in times), most), models


def nominal_tree():
    X, y = nominal(10_000)

    def one_hot():  # dense, because scikit-learn fits that sooner than the sparse default
        encoder = OneHotEncoder(sparse_output=False, dtype=np.float32)
        return make_pipeline(encoder, DecisionTreeClassifier(max_depth=5, random_state=0)).fit(X, y)

    def ours(test):
        return cl.TreeClassifier(max_depth=5, nominal_test=test).fit(X, y)

    works = [partial(ours, "membership"), partial(ours, "equality"), one_hot]
    times, (membership, equality, theirs) = in_turns([repeated(work, 3) for work in works], 7)
    # A one-hot column is an equality test. Sets of levels are a wider choice, so the root can only gain more.
    require_agreement("nominal", equality.score(X, y), theirs.score(X, y))
    require_agreement("nominal", membership.root_.gain >= equality.root_.gain, True)
    for name, seconds in zip(["membership", "equality"], times, strict=False):
        yield against(f"depth 5, 10,000 × 10 nominal, {name}", "one-hot, scikit-learn", seconds / 3, times[2] / 3, 0.5)


def prediction(name, models, X):
    times, answers = in_turns([repeated(partial(model.predict, X), 30) for model in models], 9)
    require_agreement(f"prediction, {name}", *answers)
    return against(f"predicting 10,000 rows, tree of {name}", "scikit-learn", *(each / 30 for each in times), 3)


def measure():
    large = numeric(100_000)
    sets = {
        "100,000 × 20": (large, {"most": 0.6, "rounds": 3}),
        "10,000 × 20": (numeric(10_000), {"most": 0.9, "rounds": 21}),
        "breast cancer": (load_breast_cancer(return_X_y=True), {"most": 1, "rounds": 21, "calls": 10}),
        "digits": (load_digits(return_X_y=True), {"most": 3, "rounds": 21, "calls": 3}),
    }
    fits, predictions = [], []
    for name, ((X, y), options) in sets.items():
        row, models = full_tree(name, X, y, **options)
        fits.append(row)
        # Training cases, since two equally good trees may disagree about a new one.
        predictions.append(prediction(name, models, X[np.random.default_rng(0).integers(len(X), size=10_000)]))
    memory = extra_memory(partial(cl.TreeClassifier().fit, *large))
    memory_row = against("extra memory of a fit, 100,000 × 20", "the data", memory, large[0].nbytes, 6, mebibytes)
    return ratios([*fits, *nominal_tree(), memory_row, *predictions])

"""How time and memory grow at ten times the size."""

from functools import partial

from sklearn.datasets import make_classification

import classifierlab as cl
from benchmarks.measuring import duration, extra_memory, in_turns, mebibytes, repeated, table
from benchmarks.samples import nominal, numeric, scored


def auc(size):
    return partial(cl.auc, *scored(size), positive=1)


def roc(size):
    truth, scores = scored(size)
    return lambda: cl.roc(truth, scores, positive=1).auc


def bootstrap(size):
    return partial(cl.roc(*scored(size), positive=1).auc_interval, method="bootstrap", resamples=2000)


def full_tree(rows):
    X, y = numeric(rows)
    return lambda: cl.TreeClassifier().fit(X, y)


def wide_tree(columns):
    X, y = make_classification(10_000, columns, n_informative=10, random_state=0)
    return lambda: cl.TreeClassifier().fit(X, y)


def nominal_tree(rows):
    X, y = nominal(rows)
    return lambda: cl.TreeClassifier(max_depth=5).fit(X, y)


def prediction(rows):
    return partial(cl.TreeClassifier().fit(*numeric(10_000)).predict, numeric(rows)[0])


# What prepares the work, the smaller size, and the number of rounds.
WORKS = {
    "`auc`, 10⁶ scores": (auc, 10**6, 3),
    "`roc` with its AUC, 10⁶ scores": (roc, 10**6, 3),
    "bootstrap of the AUC, 10⁴ scores": (bootstrap, 10**4, 3),
    "full tree, 10,000 rows": (full_tree, 10**4, 3),
    "full tree, 100,000 rows": (full_tree, 10**5, 1),
    "full tree, 20 columns": (wide_tree, 20, 3),
    "depth 5, nominal, 10,000 rows": (nominal_tree, 10**4, 5),
    "predicting 100,000 rows": (prediction, 10**5, 5),
}


def row(name, prepare, size, rounds):
    works = [prepare(size), prepare(10 * size)]
    (small, large), _ = in_turns([repeated(works[0], 3), works[1]], rounds)
    little, much = map(extra_memory, works)
    return [name, duration(small / 3), f"{3 * large / small:.1f} ×", mebibytes(little), f"{much / little:.1f} ×"]


def measure():
    header = ["work", "time", "at ten times", "extra memory", "at ten times"]
    return table(header, [row(name, *how) for name, how in WORKS.items()])

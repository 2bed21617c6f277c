"""How often each interval covers the truth, and how often each test finds a difference that is not there.

Run with:  uv run python benchmarks/simulations.py
"""

import numpy as np
from joblib import Parallel, delayed
from scipy import stats
from sklearn.base import BaseEstimator, ClassifierMixin

import classifierlab as cl

TRIALS, WORLDS = 4000, 400
ILL = np.repeat([True, False], [64, 107])


class OneColumn(ClassifierMixin, BaseEstimator):
    """A tree that sees one column. Two of these on equally good columns are equally good methods."""

    def __init__(self, column, max_depth):
        self.column, self.max_depth = column, max_depth

    def fit(self, X, y):
        self.tree_ = cl.TreeClassifier(max_depth=self.max_depth).fit(X[:, [self.column]], y)
        return self

    def predict(self, X):
        return self.tree_.predict(X[:, [self.column]])


def wilson_coverage(truth, n=64):
    """Exact: every possible count, weighted by its probability."""
    intervals = [cl.Confusion(tp=k, fn=n - k, fp=0, tn=0).interval("sensitivity") for k in range(n + 1)]
    return sum(stats.binom.pmf(k, n, truth) for k, (low, high) in enumerate(intervals) if low <= truth <= high)


def auc_coverage(truth, method):
    random, gap = np.random.default_rng(0), np.sqrt(2) * stats.norm.ppf(truth)
    curves = (cl.roc(ILL, random.normal(size=len(ILL)) + gap * ILL, positive=True) for _ in range(TRIALS))
    intervals = (curve.auc_interval(method=method, random_state=seed) for seed, curve in enumerate(curves))
    return np.mean([low <= truth <= high for low, high in intervals])


def one_test_set(seed):
    a, b = np.random.default_rng(seed).normal(size=(2, len(ILL))) + 1.5 * ILL
    return cl.compare_auc(ILL, a, b, positive=True).p_value, cl.mcnemar(ILL, a > 0.75, b > 0.75).p_value


def one_world(seed, max_depth):
    y = np.arange(200) % 2
    X = y[:, None] + np.random.default_rng(seed).normal(size=(200, 2))
    study = cl.stability({column: OneColumn(column, max_depth) for column in (0, 1)}, X, y, random_state=seed)
    return study.compare(0, 1, corrected=False).p_value, study.compare(0, 1).p_value


def main():
    for truth in (0.7, 0.9, 0.98):
        print(f"Wilson, sensitivity {truth}: covers {wilson_coverage(truth):.1%}")
    for truth in (0.75, 0.9, 0.99):
        delong, bootstrap = auc_coverage(truth, "delong"), auc_coverage(truth, "bootstrap")
        print(f"AUC {truth}: DeLong covers {delong:.1%}, the bootstrap {bootstrap:.1%}")
    delong, mcnemar = np.mean(np.less([one_test_set(seed) for seed in range(TRIALS)], 0.05), axis=0)
    print(f"false alarms on one test set: paired DeLong {delong:.1%}, McNemar {mcnemar:.1%}")
    for depth in (1, 4):
        p_values = Parallel(-1)(delayed(one_world)(seed, depth) for seed in range(WORLDS))
        naive, corrected = np.mean(np.less(p_values, 0.05), axis=0)
        print(f"false alarms over 30 runs, trees of depth {depth}: naive {naive:.1%}, corrected {corrected:.1%}")


if __name__ == "__main__":
    main()

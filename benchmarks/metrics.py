"""The AUC, the ROC curve and the bootstrap, against scikit-learn and two libraries written in Rust."""

from functools import partial

import numpy as np
import rapidstats
import scors
from sklearn import metrics

import classifierlab as cl
from benchmarks.measuring import against, in_turns, ratios, require_agreement
from benchmarks.samples import scored


def auc():
    truth, scores = scored(10**6)
    peers = {
        "`roc_auc_score`": (metrics.roc_auc_score, 1 / 6),
        "rapidstats": (rapidstats.metrics.roc_auc, 1),
        "scors": (scors.roc_auc, 1),
    }
    functions = [partial(cl.auc, positive=1), *(function for function, _ in peers.values())]
    (ours, *times), (area, *areas) = in_turns([partial(function, truth, scores) for function in functions], 7)
    require_agreement("auc", [area] * len(peers), areas)
    for (peer, (_, most)), theirs in zip(peers.items(), times, strict=True):
        yield against("`auc`, 10⁶ scores", peer, ours, theirs, most)


def roc():
    truth, scores = scored(10**6)

    def ours():
        curve = cl.roc(truth, scores, positive=1)
        return curve.fpr, curve.tpr, curve.thresholds, curve.auc

    def theirs():
        fpr, tpr, thresholds = metrics.roc_curve(truth, scores, drop_intermediate=False)
        return fpr, tpr, thresholds, metrics.auc(fpr, tpr)

    times, answers = in_turns([ours, theirs], 7)
    for pair in zip(*answers, strict=True):
        require_agreement("roc", *pair)
    yield against("`roc` with its AUC, 10⁶ scores", "`roc_curve` and `auc`", *times, 0.5)


def at():
    """Every call has another threshold, or the large curve would be read from the processor's cache."""
    samples, thresholds = [scored(10**6), scored(10**3)], np.random.default_rng(1).normal(size=5000).tolist()

    def sweep(curve):
        for threshold in thresholds:
            matrix = curve.at(threshold)
        return [[matrix.tn, matrix.fp], [matrix.fn, matrix.tp]]

    times, matrices = in_turns([partial(sweep, cl.roc(*sample, positive=1)) for sample in samples], 9)
    for (truth, scores), matrix in zip(samples, matrices, strict=True):
        require_agreement("at", matrix, metrics.confusion_matrix(truth, scores >= thresholds[-1]))
    yield against("`curve.at`, 10⁶ scores", "itself, 10³ scores", *(each / len(thresholds) for each in times), 2)


def bootstrap():
    truth, scores = scored(10**4)

    def ours():
        return cl.roc(truth, scores, positive=1).auc_interval(method="bootstrap", resamples=2000)

    def theirs(sampling):
        return rapidstats.Bootstrap(2000, sampling_method=sampling, seed=0, n_jobs=1).roc_auc(truth, scores)[::2]

    times, (interval, *others) = in_turns([ours, partial(theirs, "multinomial"), partial(theirs, "poisson")], 3)
    # The random draws differ, so the ends can agree only to within a small part of the interval's width.
    require_agreement("bootstrap", [interval] * 2, others, tolerance=(interval.high - interval.low) / 10)
    work = "bootstrap of the AUC, 2,000 × 10⁴"
    yield against(work, "rapidstats", times[0], times[1], 0.2)
    yield against(work, "rapidstats, Poisson weights", times[0], times[2])


def measure():
    return ratios([*auc(), *roc(), *at(), *bootstrap()])

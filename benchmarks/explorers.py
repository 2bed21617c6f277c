"""One move of each explorer's slider, against making and drawing its figure afresh."""

import statistics
from functools import partial
from itertools import pairwise
from unittest import mock

import numpy as np
from sklearn.datasets import make_moons

import classifierlab as cl
from benchmarks.measuring import duration, marked, require_agreement, table, timed
from classifierlab.explore import sampling, tree_growth

ROUNDS, MOVES, TARGET = 5, 12, 0.1


def explorers():
    X, y = cl.data.breast_cancer()
    curve = cl.roc(y, X["radius error"], positive="malignant")
    flowers, species = cl.data.iris()
    petals = flowers[["petal length", "petal width"]]
    iris_tree = cl.TreeClassifier().fit(petals, species)
    shares = cl.TreeClassifier(max_depth=2).fit(petals, species).predict_proba(petals)
    moons, sides = make_moons(600, noise=0.3, random_state=0)
    moon_tree = cl.TreeClassifier().fit(moons[:300], sides[:300])
    errors = sampling._errors_by_depth(moons, sides, 12)

    def stability():  # fitting its trees is no part of a redraw
        with mock.patch.object(sampling, "_errors_by_depth", return_value=errors):
            return cl.explore.stability(moons, sides, max_depth=12)

    return {
        "counts": partial(cl.explore.counts, curve.best()),
        "threshold": partial(cl.explore.threshold, curve),
        "costs": partial(cl.explore.costs, curve),
        "impurity": cl.explore.impurity,
        "split": partial(cl.explore.split, X["mean radius"], y),
        "growth": partial(cl.explore.growth, iris_tree, petals, species),
        "pruning": partial(cl.explore.pruning, moon_tree, moons[:300], sides[:300], moons[300:], sides[300:]),
        "stability": stability,
        "interval": cl.explore.interval,
        "prevalence": partial(cl.explore.prevalence, curve),
        "classes": partial(cl.explore.classes, species, shares),
    }


def sweep(explorer):
    """Take the first slider along its track, never to where it already is. Returns the number of moves."""
    slider = explorer.children[0].children[0]
    places = [slider.value, *map(type(slider.value), np.linspace(slider.min, slider.max, MOVES))]
    moves = [place for before, place in pairwise(places) if place != before]
    for place in moves:
        slider.value = place
    return len(moves)


def row(name, make):
    redraws, moves = [], []
    for _ in range(ROUNDS):
        # `growth` draws all its steps when it is made. A redraw is of one step.
        with mock.patch.object(tree_growth, "_rehearse"):
            redraws.append(timed(make)[0])
        explorer = make()
        seconds, count = timed(partial(sweep, explorer))
        moves.append(seconds / count)
    direct = make()
    direct.children[0].children[0].value = explorer.children[0].children[0].value
    require_agreement(f"{name}, after a sweep and after a jump", explorer._canvas.repaint(), direct._canvas.repaint())
    move, redraw = statistics.median(moves), statistics.median(redraws)
    return [f"`{name}`", duration(move), duration(redraw), marked(f"{move / redraw:.3f}", move / redraw > TARGET)]


def measure():
    makers = explorers()
    require_agreement("the number of explorers", len(makers), len(cl.explore.__all__))
    return table(["explorer", "one move", "full redraw", "ratio"], [row(*pair) for pair in makers.items()])

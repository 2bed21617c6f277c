"""One move of each explorer's slider, as a share of building and drawing the same explorer afresh.

Run with:  uv run python benchmarks/sliders.py
"""

import statistics
import time

from sklearn.datasets import make_moons

import classifierlab as cl

ROUNDS, MOVES = 7, 12


def explorers():
    X, y = cl.data.breast_cancer()
    curve = cl.roc(y, X["radius error"], positive="malignant")
    flowers, species = cl.data.iris()
    petals = flowers[["petal length", "petal width"]]
    iris_tree = cl.TreeClassifier().fit(petals, species)
    moons, sides = make_moons(600, noise=0.3, random_state=0)
    moon_tree = cl.TreeClassifier().fit(moons[:300], sides[:300])
    shares = cl.TreeClassifier(max_depth=2).fit(petals, species).predict_proba(petals)
    return {
        "stability": lambda: cl.explore.stability(moons, sides),
        "interval": cl.explore.interval,
        "prevalence": lambda: cl.explore.prevalence(curve),
        "classes": lambda: cl.explore.classes(species, shares),
        "impurity": cl.explore.impurity,
        "split": lambda: cl.explore.split(X["mean radius"], y),
        "growth": lambda: cl.explore.growth(iris_tree, petals, species),
        "pruning": lambda: cl.explore.pruning(moon_tree, moons[:300], sides[:300], moons[300:], sides[300:]),
        "counts": lambda: cl.explore.counts(curve.best()),
        "threshold": lambda: cl.explore.threshold(curve),
        "costs": lambda: cl.explore.costs(curve),
    }


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def measure(make):
    """Builds and moves alternate, so that a busy machine slows both alike."""
    builds, moves = [], []
    for _ in range(ROUNDS):
        seconds, explorer = timed(make)
        builds.append(seconds)
        slider = explorer.children[0].children[0]
        for step in range(MOVES):
            value = type(slider.value)(slider.min + (slider.max - slider.min) * step / (MOVES - 1))
            if value != slider.value:
                moves.append(timed(setattr, slider, "value", value)[0])
    return statistics.median(builds), statistics.median(moves)


if __name__ == "__main__":
    print(f"{'explorer':<12}{'afresh':>10}{'one move':>12}{'ratio':>8}")
    for name, make in explorers().items():
        afresh, move = measure(make)
        print(f"{name:<12}{afresh * 1000:>7.0f} ms{move * 1000:>9.1f} ms{move / afresh:>8.3f}")

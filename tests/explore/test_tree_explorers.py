import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

import classifierlab as cl


def move(explorer, value, row=0):
    explorer.children[row].children[0].value = value
    return explorer._repr_mimebundle_()["text/plain"]


@pytest.fixture
def petals():
    X, y = cl.data.iris()
    return X[["petal length", "petal width"]], y


def test_the_mix_moves_the_three_measures():
    assert move(cl.explore.impurity(), 5).split()[-3:] == ["0.811", "0.375", "0.250"]


def test_the_split_slider_visits_every_candidate():
    explorer = cl.explore.split([186, 194, 200, None, 212, 220], list("AACAGG"))
    gains = [move(explorer, place).splitlines()[1].split()[-1] for place in range(4)]
    assert (gains, explorer.children[0].children[0].max) == (["0.140", "0.373", "0.373", "0.140"], 3)
    with pytest.raises(cl.InputError, match="no threshold"):
        cl.explore.split(list("xyxy"), list("aabb"))


def test_growth_says_why_each_node_split_or_stopped_and_leaves_no_trace_going_back(petals):
    explorer = cl.explore.growth(cl.TreeClassifier(max_depth=3, dominance=0.95).fit(*petals), *petals)
    start = np.asarray(explorer._canvas.repaint())
    reasons = ["asks: petal length ≤ 2.45", "one class", "asks: petal width", "asks", "dominant", "as deep", "dominant"]
    for step, reason in enumerate(reasons, 1):
        assert reason in move(explorer, step)
    assert not np.array_equal(explorer._canvas.repaint(), start)
    move(explorer, 1)
    assert np.array_equal(explorer._canvas.repaint(), start)


def test_growth_shows_one_picture_for_a_step_however_it_is_reached(petals):
    tree = cl.TreeClassifier().fit(*petals)
    stepped, jumped = cl.explore.growth(tree, *petals), cl.explore.growth(tree, *petals)
    for step in range(1, 13):
        move(stepped, step)
    move(jumped, 12)
    assert np.array_equal(stepped._canvas.repaint(), jumped._canvas.repaint())


def test_growth_also_takes_nominal_attributes():
    X, y = cl.data.weather()
    assert "humidity" in move(
        cl.explore.growth(cl.TreeClassifier("entropy", nominal_test="identity").fit(X, y), X, y), 2
    )


def test_the_pruning_sliders_cut_without_fitting_again(petals, monkeypatch):
    X, y = petals
    tree = cl.TreeClassifier().fit(X[::2], y[::2])
    monkeypatch.setattr(cl.TreeClassifier, "fit", None)
    explorer = cl.explore.pruning(tree, X[::2], y[::2], X[1::2], y[1::2])
    peer = DecisionTreeClassifier(max_depth=1).fit(X[::2], y[::2])
    assert move(explorer, 1).split()[-1] == f"{1 - peer.score(X[1::2], y[1::2]):.1%}"
    assert "Leaves: 3." in move(explorer, 2)
    assert "Leaves: 2." in move(explorer, 50, row=1)
    assert "Leaves: 1." in move(explorer, 99, row=2)

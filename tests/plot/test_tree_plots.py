import io
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.patches import FancyBboxPatch
from sklearn.linear_model import LogisticRegression

import classifierlab as cl
from classifierlab.language import available


def words(ax):
    return [text.get_text().replace("\xa0", " ") for text in ax.texts]


def assert_nothing_overlaps(ax):
    ax.figure.canvas.draw()
    texts = [text.get_window_extent().shrunk(1, 0.8) for text in ax.texts if text.get_text()]
    boxes = [patch.get_window_extent() for patch in ax.patches if isinstance(patch, FancyBboxPatch)]
    for kind in (texts, boxes):
        assert not any(a.overlaps(b) for a, b in combinations(kind, 2))
    for text in texts:
        assert ax.figure.bbox.contains(*text.min) and ax.figure.bbox.contains(*text.max)
        for box in boxes:
            assert not box.contains(*text.get_points().mean(axis=0)) or (box.x0 < text.x0 and text.x1 < box.x1)


@pytest.mark.parametrize("code", available())
@pytest.mark.parametrize(
    "data, kind", [("weather", "identity"), ("penguins", "identity"), ("breast_cancer", "membership")]
)
def test_nothing_overlaps_and_the_type_is_large(code, data, kind):
    cl.set_language(code)
    ax = cl.plot.tree(cl.TreeClassifier(nominal_test=kind).fit(*getattr(cl.data, data)()), max_depth=3)
    assert_nothing_overlaps(ax)
    # Scaled to the width of a 13⅓-inch slide, the facts in a node stay at 9 points or more.
    assert np.median([text.get_fontsize() for text in ax.texts]) * 13.33 / ax.figure.get_figwidth() >= 9


def test_on_small_axes_the_text_shrinks_with_the_boxes():
    ax = pyplot.figure(figsize=(6, 5), dpi=200).add_subplot()
    assert cl.plot.tree(cl.TreeClassifier().fit(*cl.data.iris()), ax) is ax
    assert_nothing_overlaps(ax)


def test_a_node_shows_its_test_impurity_cases_and_counts_and_deeper_parts_fold():
    shown = words(cl.plot.tree(cl.TreeClassifier().fit(*cl.data.iris()), max_depth=1))
    assert {"petal length", "≤ 2.45", "Gini = 0.667", "cases: 150", "[50, 50, 50]", "leaves below: 8"} <= set(shown)


def test_hundreds_of_branches_fold():
    tree = cl.TreeClassifier(nominal_test="identity").fit(
        pd.DataFrame({"id": [f"no. {i}" for i in range(300)]}), np.arange(300) % 2
    )
    ax = cl.plot.tree(tree)
    assert "291" in " ".join(words(ax))
    assert_nothing_overlaps(ax)


@pytest.mark.parametrize("kind, start", [("pdf", b"%PDF"), ("png", b"\x89PNG"), ("svg", b"<?xml")])
def test_the_figure_saves_without_graphviz_and_with_labels_as_typed(monkeypatch, kind, start):
    monkeypatch.setenv("PATH", "")
    labels = ["$5-$10", "$x^$", "żółć ã"]
    ax = cl.plot.tree(cl.TreeClassifier(nominal_test="identity").fit(pd.DataFrame({"<b>": labels}), labels))
    file = io.BytesIO()
    with pyplot.rc_context({"svg.fonttype": "none"}):
        ax.figure.savefig(file, format=kind)
    assert file.getvalue().startswith(start)
    assert kind != "svg" or all(label.encode() in file.getvalue() for label in labels)


@pytest.mark.parametrize("model", [cl.TreeClassifier(), LogisticRegression()])
def test_regions_change_colour_where_the_prediction_changes(model):
    X, y = pd.DataFrame({"a": [0, 1, 0, 1], "b": [0, 0, 1, 1]}), ["low", "low", "high", "high"]
    image = cl.plot.regions(model.fit(X, y), X, y).images[0]
    picture = image.to_rgba(image.get_array())
    assert (picture[:195] == picture[0, 0]).all() and (picture[205:] == picture[-1, -1]).all()
    # "high" sorts first, so it is blue, and "low" is vermilion: each a quarter of the way from white.
    assert picture[-1, -1, :3] == pytest.approx(0.75 + np.array([0x00, 0x72, 0xB2]) / 255 / 4)
    assert picture[0, 0, :3] == pytest.approx(0.75 + np.array([0xD5, 0x5E, 0x00]) / 255 / 4)


def test_regions_need_two_numeric_columns():
    with pytest.raises(cl.InputError, match="two numeric columns"):
        cl.plot.regions(None, *cl.data.iris())

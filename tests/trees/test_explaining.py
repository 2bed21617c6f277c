import html
import shutil
import subprocess

import pandas as pd
import pytest

import classifierlab as cl


@pytest.fixture
def id3():
    return cl.TreeClassifier("entropy", nominal_test="identity").fit(*cl.data.weather())


def test_the_rules_are_quinlans(id3):
    assert id3.rules()[["conditions", "prediction", "cases"]].to_numpy().tolist() == [
        ["outlook = sunny AND humidity = high", "cancel", 3],
        ["outlook = sunny AND humidity = normal", "play", 2],
        ["outlook = overcast", "play", 4],
        ["outlook = rain AND wind = weak", "play", 3],
        ["outlook = rain AND wind = strong", "cancel", 2],
    ]


def test_a_rule_brackets_its_alternatives():
    tree = cl.TreeClassifier().fit(pd.DataFrame({"x": [1, None, 3, 4, 5]}), [0, 0, 1, 1, 1])
    assert tree.rules()["conditions"].tolist() == ["(x ≤ 2 or missing)", "x > 2"]


def test_a_rule_offers_missing_only_to_the_leaf_that_takes_it():
    x = [1, 2, 3, 4, 5, 6, 7, None, None]
    tree = cl.TreeClassifier().fit(pd.DataFrame({"x": x}), list("aaaabbccc"))
    assert tree.rules()["conditions"].tolist() == ["x ≤ 4.5", "x > 4.5 AND x ≤ 6.5", "(x > 6.5 or missing)"]


def test_the_winners_arithmetic(id3):
    assert str(id3.explain_node(0)).splitlines()[-2:] == [
        "entropy given the test = 5/14 × 0.971 + 4/14 × 0.000 + 5/14 × 0.971 = 0.694",
        "gain = 0.940 − 0.694 = 0.247",
    ]


def test_the_candidates_below_the_root_are_scored_on_that_nodes_cases(id3):
    X, y = cl.data.weather()
    table = id3.candidates(X, y, node=id3.root_.children[0])
    assert table["gain"].round(3).to_dict() == {"humidity": 0.971, "temperature": 0.571, "wind": 0.02}
    assert id3.candidates(X, y, node=2).empty
    with pytest.raises(cl.InputError, match="not the cases"):
        id3.candidates(X[:9], y[:9])
    with pytest.raises(cl.InputError, match="no node 99"):
        id3.explain_node(99)


@pytest.mark.parametrize(
    "form", [lambda X: X.loc[6], lambda X: X.loc[[6]], lambda X: dict(X.loc[6]), lambda X: list(X.loc[6])]
)
def test_a_cases_path(id3, form):
    assert str(id3.explain_case(form(cl.data.weather()[0]))).splitlines() == [
        "#0: outlook = rain.",
        "#5: wind = strong.",
        "#7: the prediction is cancel. Training cases of that class here: 2 of 2.",
    ]


def test_an_unfitted_tree_says_so():
    with pytest.raises(cl.InputError, match="not fitted"):
        cl.TreeClassifier().to_text()


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_accepts_the_dot_text_and_shows_labels_as_typed():
    labels = ['a"b', "<b>x</b>", "back\\n\\", "&amp; żółć"]
    tree = cl.TreeClassifier(nominal_test="identity").fit(pd.DataFrame({'"$5-$10': labels}), labels)
    svg = subprocess.run(
        ["dot", "-Tsvg"], input=tree.to_dot(), capture_output=True, encoding="utf-8", check=True
    ).stdout
    for label in [*labels, '"$5-$10 = ?']:
        assert f">{label}<" in html.unescape(svg)
    assert "<b>" not in tree.explain_node()._repr_html_() + tree.rules()._repr_html_()

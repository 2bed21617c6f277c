import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import cross_val_score

import classifierlab as cl
from classifierlab.trees import (
    Equality,
    HandTree,
    Identity,
    Inequality,
    Interval,
    IntervalUnion,
    IsMissing,
    Linear,
    Membership,
    Split,
)

LEVELS = ["primary", "secondary", "higher"]
PEOPLE = pd.DataFrame(
    {
        "job": ["cook", "nurse", "driver", "teacher", "cook", "driver"],
        "education": pd.Categorical.from_codes([0, 2, 1, 2, 1, 0], LEVELS, ordered=True),
        "age": [19, 27, 34, 45, 58, 71],
        "children": [0, 2, np.nan, 2, 1, 0],
    }
)
Y = [0, 1, 1, 1, 0, 0]


@pytest.mark.parametrize(
    "test, leaves, words",
    [
        (Identity("job"), [1, 3, 2, 4, 1, 2], "job = ?"),
        (Identity("children"), [1, 3, 4, 3, 2, 1], "children = ?"),
        (Equality("job", "cook"), [1, 2, 2, 2, 1, 2], "job = cook"),
        (Equality("children", 2), [2, 1, 1, 1, 2, 2], "children = 2"),
        (Membership("job", {"teacher", "nurse"}), [2, 1, 2, 1, 2, 2], "job ∈ {nurse; teacher}"),
        (Inequality("education", "secondary"), [1, 2, 1, 2, 1, 1], "education ≤ secondary"),
        (Inequality("age", 34), [1, 1, 1, 2, 2, 2], "age ≤ 34"),
        (Interval("age", 19, 45), [2, 1, 1, 1, 2, 2], "age ∈ (19; 45]"),
        (IntervalUnion("age", [(0, 20), (70, np.inf)]), [1, 2, 2, 2, 2, 1], "age ∈ (0; 20] ∪ (70; ∞]"),
        (IsMissing("children"), [2, 2, 1, 2, 2, 2], "children: missing"),
        (Linear({"age": 1, "children": -20}, 10), [2, 1, 1, 1, 2, 2], "age − 20·children ≤ 10"),
    ],
)
def test_each_test_sends_each_case_the_right_way(test, leaves, words):
    tree = HandTree(test).fit(PEOPLE, Y)
    assert (tree.apply(PEOPLE).tolist(), str(tree.root_.test)) == (leaves, words)
    assert [child.counts.sum() for child in tree.root_.children] == np.bincount(leaves)[1:].tolist()
    assert f"#{leaves[2]}: the prediction" in str(tree.explain_case(PEOPLE.loc[2]))


def test_a_hand_built_tree_can_equal_the_learnt_one():
    X, y = cl.data.weather()
    plan = Split(Identity("outlook"), branches={"sunny": Identity("humidity"), "rain": Identity("wind")})
    ours, learnt = HandTree(plan, "entropy").fit(X, y), cl.TreeClassifier("entropy", nominal_test="identity").fit(X, y)
    assert (ours.to_text(), ours.score(X, y)) == (learnt.to_text(), 1)
    np.testing.assert_allclose(ours.feature_importances_, learnt.feature_importances_)


def test_it_can_be_cross_validated():
    plan = Split(Inequality("petal length", 2.5), no=Linear({"petal length": 1, "petal width": 2}, 8.2))
    assert cross_val_score(HandTree(plan), *cl.data.iris()).mean() > 0.94


@pytest.mark.parametrize(
    "plan, message",
    [
        (Equality("Job", "cook"), "Did you mean 'job'"),
        (Equality("job", "pilot"), "no value 'pilot'"),
        (Inequality("job", "cook"), "not numbers"),
        (Inequality("age", "old"), "no value 'old'"),
        (Inequality("age", 100), "the same way"),
        (Membership("job", "cook"), "list of values"),
        (Split(Equality("job", "cook"), yes="approve"), "not a test"),
        (Split(Identity("job"), branches={"pilot": Inequality("age", 30)}), "branches of the test"),
        (Split(Identity("job"), yes=Inequality("age", 30)), "branches of the test"),
    ],
)
def test_a_plan_that_cannot_work_is_refused(plan, message):
    with pytest.raises(cl.InputError, match=message):
        HandTree(plan).fit(PEOPLE, Y)

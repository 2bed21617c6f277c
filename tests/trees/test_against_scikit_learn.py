import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_classification
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

import classifierlab as cl
from classifierlab.trees.node import walk


@parametrize_with_checks([cl.TreeClassifier(), cl.TreeClassifier("gain_ratio", numeric_test="interval", max_depth=4)])
def test_estimator_checks(estimator, check):
    check(estimator)


def untied_problems(count, criterion, gaps=0, **options):
    """Data on which every winning test is unique, in float32 as scikit-learn keeps them."""
    found = 0
    for seed in range(20 * count):
        X, y = make_classification(
            400, 5, n_informative=4, n_redundant=0, n_classes=2 + seed % 3, flip_y=0.2, random_state=seed
        )
        X[:, 0] = X[:, 0].round()  # few values, so that both ways of scanning take part
        X[np.random.default_rng(seed).random(X.shape) < gaps] = np.nan
        X = X.astype(np.float32)
        ours = cl.TreeClassifier(criterion, **options).fit(X, y)
        if not any(node.ties for node in walk(ours.root_)):
            yield X, y, ours, DecisionTreeClassifier(criterion=criterion, random_state=0, **options).fit(X, y)
            found += 1
            if found == count:
                return
    pytest.fail("too few problems without a tie")


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize(
    "options",
    [{"max_depth": 3}, {"min_samples_leaf": 25}, {"min_samples_split": 90}, {"max_depth": 4, "ccp_alpha": 0.015}],
)
def test_the_tree_is_scikit_learns(criterion, options):
    for X, _y, ours, theirs in untied_problems(6, criterion, **options):
        nodes, inner = list(walk(ours.root_)), theirs.tree_.children_left >= 0
        tests = [node.test for node in nodes if node.test]
        assert [test.attribute for test in tests] == [f"x{index}" for index in theirs.tree_.feature[inner]]
        np.testing.assert_allclose([test.threshold for test in tests], theirs.tree_.threshold[inner], atol=1e-7)
        np.testing.assert_allclose([node.impurity for node in nodes], theirs.tree_.impurity, atol=1e-12)
        np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=1e-12)
        fresh = np.random.default_rng(0).normal(0, 2, X.shape).astype(np.float32)
        np.testing.assert_allclose(ours.predict_proba(fresh), theirs.predict_proba(fresh))
        assert (ours.get_depth(), ours.get_n_leaves()) == (theirs.get_depth(), theirs.get_n_leaves())


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_missing_values_go_where_scikit_learn_sends_them(criterion):
    for X, _y, ours, theirs in untied_problems(6, criterion, gaps=0.15, max_depth=3):
        np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X))


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_the_pruning_path_is_scikit_learns(criterion):
    for X, y, ours, theirs in untied_problems(6, criterion, max_depth=4, min_samples_leaf=8):
        path, wanted = ours.cost_complexity_pruning_path(X, y), theirs.cost_complexity_pruning_path(X, y)
        np.testing.assert_allclose(
            [path.ccp_alphas, path.impurities], [wanted.ccp_alphas, wanted.impurities], atol=1e-12
        )
        assert [ours.pruned(ccp_alpha=alpha).get_n_leaves() for alpha in path.ccp_alphas] == path.n_leaves.tolist()


def test_it_works_in_a_pipeline_and_a_grid_search():
    X, y = cl.data.iris()
    search = GridSearchCV(make_pipeline(StandardScaler(), cl.TreeClassifier()), {"treeclassifier__max_depth": [1, 2]})
    assert search.fit(X, y).best_params_ == {"treeclassifier__max_depth": 2}
    birds, species = cl.data.penguins()
    assert isinstance(birds["island"].dtype, pd.CategoricalDtype)
    assert (
        GridSearchCV(cl.TreeClassifier(), {"nominal_test": ["identity", "equality"]}).fit(birds, species).best_score_
        > 0.9
    )

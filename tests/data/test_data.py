from contextlib import suppress

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

import classifierlab as cl


@pytest.mark.parametrize("code, malignant", [("en", "malignant"), ("pt", "maligno"), ("pl", "złośliwy")])
def test_the_cancer_data_are_scikit_learns_in_each_language(code, malignant):
    cl.set_language(code)
    X, y = cl.data.breast_cancer()
    original = load_breast_cancer()
    assert np.array_equal(X, original.data)
    assert np.array_equal(y == malignant, original.target_names[original.target] == "malignant")
    assert X.columns.is_unique
    assert (list(X.columns) == list(original.feature_names)) == (code == "en")


@pytest.mark.parametrize("code", ["pt", "pl"])
@pytest.mark.parametrize("name, shape", [("weather", (14, 4)), ("penguins", (344, 7)), ("iris", (150, 4))])
def test_a_data_set_gives_the_same_tree_in_every_language(name, shape, code):
    def leaves():
        X, y = getattr(cl.data, name)()
        assert (X.shape, X.columns.is_unique, y.isna().any()) == (shape, True, False)
        return list(X.columns), cl.TreeClassifier().fit(X, y).apply(X).tolist(), y.factorize()[0].tolist()

    names, *english = leaves()
    cl.set_language(code)
    local_names, *local = leaves()
    assert local == english
    assert set(names).isdisjoint(local_names)


def test_the_thyroid_data_have_their_published_counts():
    X, y = cl.data.thyroid()
    assert (X.shape, (y == "hypothyroid").sum(), X.join(y).duplicated().sum()) == ((3163, 19), 151, 77)
    assert X.loc[0, ["age", "sex", "on thyroxine", "TSH", "FTI"]].tolist() == [72, "man", False, 30, 10]


@pytest.mark.parametrize("code", ["en", "pt", "pl"])
@pytest.mark.parametrize(
    "name, columns, counts",
    [
        ("wine", 11, [1175, 184]),
        ("credit", 8, [700, 300]),
        ("vehicles", 18, [218, 217, 212, 199]),
        ("mammograms", 4, [427, 403]),
        ("page_blocks", 10, [5251, 142]),
        ("glass", 9, [76, 70, 29, 17, 13, 9]),
        ("pregnancies", 6, [406, 336, 272]),
        ("vowels", 11, [90] * 11),
    ],
)
def test_the_labs_data_have_their_published_counts(name, columns, counts, code):
    cl.set_language(code)
    X, y = getattr(cl.data, name)()
    assert (X.columns.nunique(), y.value_counts().tolist(), X.isna().sum().sum()) == (columns, counts, 0)


def test_the_bicycles_are_in_order_of_time_and_two_columns_add_up_to_the_target():
    X, y = cl.data.bikes()
    assert (str(X.index[0].date()), y.iloc[0], str(X.index[-1].date())) == ("2011-01-01", 985, "2012-12-31")
    assert X.index.is_monotonic_increasing and X.iloc[:, -2:].sum(axis=1).equals(y)


def test_the_abalones_are_in_millimetres_and_grams():
    X, y = cl.data.abalone()
    assert (X.shape, X.loc[0, "length"], X.loc[0, "whole weight"], y[0]) == ((4177, 7), 91, 102.8, 15)


@pytest.mark.parametrize("name", sorted(set(cl.data.__all__) - {"spreadsheet"}))
def test_what_a_student_does_to_a_data_set_does_not_reach_the_next_call(name):
    X, y = getattr(cl.data, name)()
    before = X.to_csv(), y.to_csv()
    with suppress(ValueError):  # newer releases of pandas forbid it
        X.columns.values[0] = "mine"
    X.iloc[:, -1], y.iloc[:] = X.iloc[::-1, -1].to_numpy(), y.iloc[::-1].to_numpy()
    X.index.name = y.name = "changed"
    assert tuple(part.to_csv() for part in getattr(cl.data, name)()) == before

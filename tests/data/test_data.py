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

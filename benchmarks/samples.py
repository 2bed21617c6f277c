"""Seeded data of any size."""

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification


def scored(size):
    """Three cases in ten are positive, and their scores lie one standard deviation higher."""
    random = np.random.default_rng(0)
    truth = (random.random(size) < 0.3).astype(np.int64)
    return truth, random.normal(truth)


def numeric(rows):
    """scikit-learn rounds its input to float32. Rounding first gives both learners the very same numbers."""
    X, y = make_classification(rows, 20, n_informative=10, random_state=0)
    return X.astype(np.float32).astype(np.float64), y


def nominal(rows):
    """Ten columns of text, with 3 to 12 levels. Each level shifts the odds of the class."""
    random = np.random.default_rng(0)
    codes = {levels: random.integers(levels, size=rows) for levels in range(3, 13)}
    odds = sum(random.normal(size=levels)[column] for levels, column in codes.items())
    X = pd.DataFrame({f"x{levels}": [f"level {code}" for code in column] for levels, column in codes.items()})
    X = X.astype(pd.StringDtype("python", na_value=np.nan))  # as pandas holds text in a student's installation
    return X, (odds + random.normal(size=rows) > np.median(odds)).astype(np.int64)

"""A data set with a rare class, and one with ten classes."""

import pandas as pd

from classifierlab.data import bundled
from classifierlab.inputs.cases import Column
from classifierlab.language import N_, _

HISTORY = [
    N_("on thyroxine"),
    N_("possibly on thyroxine"),
    N_("on antithyroid drugs"),
    N_("thyroid surgery"),
    N_("suspected hypothyroidism"),
    N_("suspected hyperthyroidism"),
    N_("pregnant"),
    N_("other illness"),
    N_("tumour"),
    N_("on lithium"),
    N_("goitre"),
]
BLOOD_TESTS = ["TSH", "T3", "TT4", "T4U", "FTI", "TBG"]


def thyroid() -> tuple[pd.DataFrame, Column]:
    """3,163 patients, 4.8% of them with an underactive thyroid: mixed types, missing values and duplicate rows.

    Garvan Institute and J. R. Quinlan (1987), UCI Machine Learning Repository, CC BY 4.0.
    """
    # In the file each blood test follows a column that only says whether it is missing.
    names = ["y", "age", "sex", *HISTORY, *(name for test in BLOOD_TESTS for name in (f"has {test}", test))]
    records = bundled.read("hypothyroid.csv", names=names, na_values="?")
    sex = bundled.categories(records["sex"].map({"F": "woman", "M": "man"}), [N_("woman"), N_("man")])
    history = records[HISTORY].eq("t").rename(columns=_)
    X = pd.DataFrame({_("age"): records["age"], _("sex"): sex}).join(history).join(records[BLOOD_TESTS])
    return X, records["y"].map({"hypothyroid": _("hypothyroid"), "negative": _("not hypothyroid")}).rename(
        _("diagnosis")
    )


def digits() -> tuple[pd.DataFrame, Column]:
    """1,797 handwritten digits. Each row is an 8 × 8 picture, with darkness from 0 to 16.

    E. Alpaydin and C. Kaynak (1998), UCI Machine Learning Repository, CC BY 4.0.
    """
    from sklearn.datasets import load_digits

    pictures, labels = load_digits(return_X_y=True)
    names = [f"p{row}{column}" for row in range(8) for column in range(8)]
    return pd.DataFrame(pictures, columns=names), pd.Series(labels, name=_("digit"))

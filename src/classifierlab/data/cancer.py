"""The Wisconsin diagnostic breast cancer data, which come with scikit-learn."""

import pandas as pd

from classifierlab.inputs.cases import Column
from classifierlab.language import N_, _

COLUMNS = [
    N_("mean radius"),
    N_("mean texture"),
    N_("mean perimeter"),
    N_("mean area"),
    N_("mean smoothness"),
    N_("mean compactness"),
    N_("mean concavity"),
    N_("mean concave points"),
    N_("mean symmetry"),
    N_("mean fractal dimension"),
    N_("radius error"),
    N_("texture error"),
    N_("perimeter error"),
    N_("area error"),
    N_("smoothness error"),
    N_("compactness error"),
    N_("concavity error"),
    N_("concave points error"),
    N_("symmetry error"),
    N_("fractal dimension error"),
    N_("worst radius"),
    N_("worst texture"),
    N_("worst perimeter"),
    N_("worst area"),
    N_("worst smoothness"),
    N_("worst compactness"),
    N_("worst concavity"),
    N_("worst concave points"),
    N_("worst symmetry"),
    N_("worst fractal dimension"),
]


def breast_cancer() -> tuple[pd.DataFrame, Column]:
    """569 breast tumours: 30 measurements of their cells' nuclei, and the diagnosis, malignant or benign.

    W. Wolberg, O. Mangasarian, N. Street and W. Street (1993), UCI Machine Learning Repository, CC BY 4.0.
    """
    from sklearn.datasets import load_breast_cancer

    measurements, codes = load_breast_cancer(return_X_y=True, as_frame=True)
    X = measurements[COLUMNS].rename(columns=_)
    y = codes.map({0: _("malignant"), 1: _("benign")}).rename(_("diagnosis"))
    return X, y

"""The data sets of the labs. All are from the UCI Machine Learning Repository, under CC BY 4.0."""

import pandas as pd

from classifierlab.data import bundled
from classifierlab.inputs.cases import Column
from classifierlab.language import N_, _

WINE = [
    N_("fixed acidity"), N_("volatile acidity"), N_("citric acid"), N_("residual sugar"), N_("chlorides"),
    N_("free sulphur dioxide"), N_("total sulphur dioxide"), N_("density"), "pH", N_("sulphates"), N_("alcohol"),
]  # fmt: skip
# By their columns in the file, with the meanings of their codes in order. The table that came with the file is wrong,
# and these follow U. Grömping's correction (2019).
LOAN_WORDS = {
    (0, N_("current account")): [N_("no account"), N_("overdrawn"), N_("low balance"), N_("high balance")],
    (2, N_("credit history")): [
        N_("late payments"), N_("debts elsewhere"), N_("no open loans"), N_("paying on time"),
        N_("repaid at this bank"),
    ],
    (3, N_("purpose")): [
        N_("other purpose"), N_("new car"), N_("used car"), N_("furniture"), N_("radio or television"),
        N_("appliances"), N_("repairs"), N_("holiday"), N_("retraining"), N_("business"),
    ],
    (5, N_("savings")): [N_("none known"), N_("very small"), N_("small"), N_("medium"), N_("large")],
    (14, N_("housing")): [N_("free of charge"), N_("rented"), N_("owned")],
}  # fmt: skip
SHAPES = [
    N_("compactness"), N_("circularity"), N_("distance circularity"), N_("radius ratio"), N_("axis ratio"),
    N_("length ratio"), N_("scatter ratio"), N_("elongation"), N_("axis rectangularity"), N_("length rectangularity"),
    N_("major variance"), N_("minor variance"), N_("radius of gyration"), N_("major skewness"), N_("minor skewness"),
    N_("minor kurtosis"), N_("major kurtosis"), N_("hollows"),
]  # fmt: skip


@bundled.remembered
def wine() -> tuple[pd.DataFrame, Column]:
    """1,359 Portuguese red wines, with 11 chemical measurements. Tasters gave 13.5% of them 7 or more out of 10.

    P. Cortez, A. Cerdeira, F. Almeida, T. Matos and J. Reis (2009), UCI Machine Learning Repository, CC BY 4.0.
    """
    wines = bundled.read("winequality-red.csv", sep=";", header=0, names=[*WINE, "y"]).drop_duplicates(
        ignore_index=True
    )
    y = (wines["y"] >= 7).map({True: _("good"), False: _("ordinary")})
    return wines[WINE].rename(columns=_), y.rename(_("quality"))


@bundled.remembered
def credit() -> tuple[pd.DataFrame, Column]:
    """1,000 loans of a German bank in the 1970s: five categorical and three numeric attributes. 300 were not repaid.

    Bad loans were sampled far more often than they occur.

    H. Hofmann (1994), UCI Machine Learning Repository, CC BY 4.0.
    """
    loans, X = bundled.read("german-credit.txt", sep=" ", header=None), pd.DataFrame()
    for (place, name), levels in LOAN_WORDS.items():
        codes = sorted(set(loans[place]), key=lambda code: int(code[1:]))
        X[_(name)] = bundled.categories(loans[place].map(dict(zip(codes, levels, strict=True))), levels)
    X[[_("duration in months"), _("amount"), _("age")]] = loans[[1, 4, 12]]
    return X, loans[20].map({1: _("repaid"), 2: _("defaulted")}).rename(_("outcome"))


@bundled.remembered
def vehicles() -> tuple[pd.DataFrame, Column]:
    """846 silhouettes of four model vehicles, each with 18 measures of its shape. The two cars are much alike.

    P. Mowforth and B. Shepherd, Turing Institute, Glasgow (1987), UCI Machine Learning Repository, CC BY 4.0.
    """
    shapes = bundled.read("vehicles.txt", sep=" ", names=[*SHAPES, "y"])
    kinds = {"bus": _("bus"), "opel": "Opel", "saab": "Saab", "van": _("van")}
    return shapes[SHAPES].rename(columns=_), shapes["y"].map(kinds).rename(_("vehicle"))


@bundled.remembered
def mammograms() -> tuple[pd.DataFrame, Column]:
    """830 masses seen on mammograms: the patient's age, and a radiologist's codes for the shape, margin and density.

    A higher code means a more irregular shape or margin, and a lower density. Many rows are equal, some with different
    classes. M. Elter (2007), UCI Machine Learning Repository, CC BY 4.0.
    """
    names = [_("age"), _("shape"), _("margin"), _("density")]
    masses = bundled.read("mammographic-masses.csv", names=["assessment", *names, "y"])
    return masses[names], masses["y"].map({1: _("malignant"), 0: _("benign")}).rename(_("diagnosis"))

"""The data sets of the later lessons. All are from the UCI Machine Learning Repository, under CC BY 4.0."""

import pandas as pd

from classifierlab.data import bundled
from classifierlab.inputs.cases import Column
from classifierlab.language import N_, _

BLOCK = [
    N_("height"), N_("length"), N_("area"), N_("eccentricity"), N_("black share"), N_("black share after smoothing"),
    N_("mean black run"), N_("black pixels"), N_("black pixels after smoothing"), N_("transitions"),
]  # fmt: skip
GLASS = {
    1: N_("float window"), 2: N_("other window"), 3: N_("car window"), 5: N_("container"), 6: N_("tableware"),
    7: N_("headlamp"),
}  # fmt: skip
VITAL_SIGNS = [
    N_("age"), N_("systolic pressure"), N_("diastolic pressure"), N_("blood sugar"), N_("body temperature"),
    N_("heart rate"),
]  # fmt: skip
SHELL = [
    N_("length"), N_("diameter"), N_("height"), N_("whole weight"), N_("meat weight"), N_("gut weight"),
    N_("shell weight"),
]  # fmt: skip
# Each vowel goes by the English word in which it was spoken.
VOWELS = ["heed", "hid", "head", "had", "hard", "hud", "hod", "hoard", "hood", "who'd", "heard"]


@bundled.remembered
def page_blocks() -> tuple[pd.DataFrame, Column]:
    """5,393 blocks cut from scanned pages, with 10 measures of each. 2.6% are pictures or graphics.

    D. Malerba (1995), UCI Machine Learning Repository, CC BY 4.0.
    """
    blocks = bundled.read("page-blocks.csv", names=[*BLOCK, "y"]).drop_duplicates(BLOCK, ignore_index=True)
    y = blocks["y"].isin([3, 5]).map({True: _("picture"), False: _("text or line")})
    return blocks[BLOCK].rename(columns=_), y.rename(_("block"))


@bundled.remembered
def glass() -> tuple[pd.DataFrame, Column]:
    """214 fragments of glass of six kinds, with the refractive index and the percentages of eight oxides.

    B. German, Home Office Forensic Science Service (1987), UCI Machine Learning Repository, CC BY 4.0.
    """
    names = [_("refractive index"), "Na", "Mg", "Al", "Si", "K", "Ca", "Ba", "Fe"]
    fragments = bundled.read("glass.csv", names=["number", *names, "y"])
    return fragments[names], fragments["y"].map({code: _(kind) for code, kind in GLASS.items()}).rename(_("glass"))


@bundled.remembered
def pregnancies() -> tuple[pd.DataFrame, Column]:
    """1,014 records of pregnant women in Bangladesh, with six measurements and one of three levels of risk.

    The file is as published: over half of its rows repeat another, and two give a heart rate of 7. The temperature
    is in degrees Fahrenheit. M. Ahmed (2020), UCI Machine Learning Repository, CC BY 4.0.
    """
    records = bundled.read("maternal-health.csv", header=0, names=[*VITAL_SIGNS, "y"])
    levels = {"low risk": _("low risk"), "mid risk": _("medium risk"), "high risk": _("high risk")}
    return records[VITAL_SIGNS].rename(columns=_), records["y"].map(levels).rename(_("risk"))


def bikes() -> tuple[pd.DataFrame, Column]:
    """730 days of bicycle hire in Washington, in 2011 and 2012, indexed by date. `y` is the number of hires.

    The last two columns add up to `y`, and are not known in advance.

    H. Fanaee-T (2013), UCI Machine Learning Repository, CC BY 4.0.
    """
    days = bundled.read("bike-hire.csv", index_col="date", parse_dates=True).rename_axis(_("date"))
    skies = [N_("clear"), N_("misty"), N_("rain or snow")]
    columns = {
        _("month"): pd.DatetimeIndex(days.index).month,
        _("working day"): days["workingday"],
        _("sky"): bundled.categories(days["weathersit"].map(dict(enumerate(skies, 1))), skies),
        _("temperature"): days["temp"],
        _("humidity"): days["hum"],
        _("wind speed"): days["windspeed"],
        _("casual hires"): days["casual"],
        _("members' hires"): days["registered"],
    }
    return pd.DataFrame(columns), days["cnt"].rename(_("hires"))


@bundled.remembered
def vowels() -> tuple[pd.DataFrame, Column]:
    """990 recordings of 11 English vowels, with 10 measures of the sound. The first column numbers the 15 speakers.

    D. Deterding, M. Niranjan and T. Robinson (1988), UCI Machine Learning Repository, CC BY 4.0.
    """
    sounds = [f"x{number}" for number in range(1, 11)]
    recordings = bundled.read("vowels.csv", names=["part", _("speaker"), "sex", *sounds, "y"])
    return recordings[[_("speaker"), *sounds]], recordings["y"].map(dict(enumerate(VOWELS))).rename(_("vowel"))


@bundled.remembered
def abalone() -> tuple[pd.DataFrame, Column]:
    """4,177 abalones, which are sea snails, in millimetres and grams. `y` is the number of rings, which gives the age.

    W. Nash, T. Sellers, S. Talbot, A. Cawthorn and W. Ford (1994), UCI Machine Learning Repository, CC BY 4.0.
    """
    snails = bundled.read("abalone.csv", names=["sex", *SHELL, "y"])
    X = (200 * snails[SHELL]).round(1)  # the published numbers were divided by 200
    return X.rename(columns=_), snails["y"].rename(_("rings"))

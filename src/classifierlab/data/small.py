"""Three small data sets for learning about trees."""

import pandas as pd

from classifierlab.data import bundled
from classifierlab.inputs.cases import Column
from classifierlab.language import N_, _

WEATHER_LEVELS = {
    N_("outlook"): [N_("sunny"), N_("overcast"), N_("rain")],
    N_("temperature"): [N_("hot"), N_("mild"), N_("cool")],
    N_("humidity"): [N_("high"), N_("normal")],
    N_("wind"): [N_("weak"), N_("strong")],
}
WEATHER_DAYS = """
    sunny     hot   high    weak    cancel
    sunny     hot   high    strong  cancel
    overcast  hot   high    weak    play
    rain      mild  high    weak    play
    rain      cool  normal  weak    play
    rain      cool  normal  strong  cancel
    overcast  cool  normal  strong  play
    sunny     mild  high    weak    cancel
    sunny     cool  normal  weak    play
    rain      mild  normal  weak    play
    sunny     mild  normal  strong  play
    overcast  mild  high    strong  play
    overcast  hot   normal  weak    play
    rain      mild  high    strong  cancel
"""


def weather() -> tuple[pd.DataFrame, Column]:
    """14 invented days: four nominal attributes, and whether a game was played.

    From J. R. Quinlan, "Induction of Decision Trees", Machine Learning 1 (1986).
    """
    rows = [line.split() for line in WEATHER_DAYS.strip().splitlines()]
    days = pd.DataFrame(rows, index=pd.RangeIndex(1, len(rows) + 1, name=_("day")), columns=[*WEATHER_LEVELS, "y"])
    X = pd.DataFrame({_(name): bundled.categories(days[name], levels) for name, levels in WEATHER_LEVELS.items()})
    return X, days["y"].map({"play": _("play"), "cancel": _("cancel")}).rename(_("decision"))


@bundled.remembered
def penguins() -> tuple[pd.DataFrame, Column]:
    """344 penguins of three species: island, sizes in millimetres, mass in grams, sex and year. Some are missing.

    K. Gorman and Palmer Station LTER; published by A. Horst, A. Hill and K. Gorman. CC0.
    """
    birds = bundled.read("penguins.csv")
    X = pd.DataFrame(
        {
            _("island"): birds["island"].astype("category"),
            _("bill length"): birds["bill_length_mm"],
            _("bill depth"): birds["bill_depth_mm"],
            _("flipper length"): birds["flipper_length_mm"],
            _("body mass"): birds["body_mass_g"],
            _("sex"): bundled.categories(birds["sex"], [N_("female"), N_("male")]),
            _("year"): birds["year"],
        }
    )
    species = {"Adelie": _("Adelie"), "Chinstrap": _("Chinstrap"), "Gentoo": _("Gentoo")}
    return X, birds["species"].map(species).rename(_("species"))


def iris() -> tuple[pd.DataFrame, Column]:
    """150 irises of three species, with four measurements in centimetres.

    Measured by E. Anderson and published by R. A. Fisher (1936). UCI Machine Learning Repository, CC BY 4.0.
    """
    from sklearn.datasets import load_iris

    flowers = load_iris()
    X = pd.DataFrame(flowers.data, columns=[_("sepal length"), _("sepal width"), _("petal length"), _("petal width")])
    return X, pd.Series(flowers.target_names[flowers.target], name=_("species"))

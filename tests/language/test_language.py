import subprocess
import sys

import numpy as np
import pytest
from IPython.lib.pretty import pretty

import classifierlab as cl
from classifierlab.language import current, number, plural_form, system_language


@pytest.mark.parametrize(
    "code, value, spec, wanted",
    [
        ("en", 12345.678, ",.2f", "12,345.68"),
        ("pt", 12345.678, ",.2f", "12.345,68"),
        ("pl", 12345.678, ",.2f", "12\u00a0345,68"),
        ("pl", 0.9218, ".1%", "92,2%"),
        ("en", 0.125, ".2f", "0.13"),
        ("en", 1.005, ".2f", "1.01"),
        ("en", -0.0001, ".2f", "0.00"),
        ("pt", -0.5, "", "−0,5"),
        ("en", np.int64(1234567), "", "1234567"),
        ("en", np.inf, ".2f", "∞"),
    ],
)
def test_numbers(code, value, spec, wanted):
    cl.set_language(code)
    assert number(value, spec) == wanted


def test_polish_has_three_plural_forms():
    cl.set_language("pl")
    forms = [plural_form(count, ["guz", "guzy", "guzów"]) for count in (1, 2, 5, 12, 22, 0)]
    assert forms == ["guz", "guzy", "guzów", "guzów", "guzy", "guzów"]


@pytest.mark.parametrize("name", ["pt", "PT", "pt-BR", "pt_BR.UTF-8"])
def test_a_language_can_be_named_as_people_name_it(name):
    cl.set_language(name)
    assert current().code == "pt"


def test_an_unknown_language_is_refused_and_changes_nothing():
    with pytest.raises(cl.InputError, match="'en', 'pl', 'pt'"):
        cl.set_language("de")
    assert current().code == "en"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not take its language from the environment")
@pytest.mark.parametrize(
    "setting, code", [("pl_PL.UTF-8", "pl"), ("pt_BR:en", "pt"), ("de_DE", "en"), ("nonsense", "en")]
)
def test_the_systems_language(monkeypatch, setting, code):
    monkeypatch.setenv("LANGUAGE", setting)
    assert system_language() == code


def test_a_table_shows_local_numbers_and_keeps_the_data():
    table = cl.table({"<i>": [0.5, np.nan], "n": [1, 20000]}, ".0%")
    cl.set_language("pl")
    assert pretty(table).splitlines()[1].split() == ["0", "50%", "1"]
    assert "&lt;i&gt;" in table._repr_html_()
    assert "0,25" in pretty(cl.table({"x": [0.25]}))
    assert table["n"].sum() == 20001


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, classifierlab.cli; print(sorted({'numpy', 'pandas', 'matplotlib', 'babel'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"

from pathlib import Path

import pytest

from classifierlab.cli import main
from classifierlab.course import lab


@pytest.fixture
def start(own_course, tmp_path, monkeypatch):
    """Ship these notebooks, run `start` without JupyterLab, and return the student's files."""
    monkeypatch.setattr(lab, "launch", lambda *arguments: None)

    def run(shipped, *options, code="en"):
        (own_course / "notebooks" / code).mkdir(parents=True, exist_ok=True)
        for name, text in shipped.items():
            (own_course / "notebooks" / code / f"{name}.ipynb").write_text(text, encoding="utf-8")
        assert main(["start", str(tmp_path / "moje żółte"), *options]) == 0
        return {path.stem: path.read_text(encoding="utf-8") for path in (tmp_path / "moje żółte").glob("*.ipynb")}

    return run


def edit(tmp_path, name, text="my work"):
    (tmp_path / "moje żółte" / f"{name}.ipynb").write_text(text, encoding="utf-8")


def test_a_changed_notebook_is_kept(start, tmp_path, capsys):
    assert start({"01": "one", "02": "two"}) == {"01": "one", "02": "two"}
    edit(tmp_path, "01")
    (tmp_path / "moje żółte" / "02.ipynb").unlink()
    assert start({}) == {"01": "my work", "02": "two"}
    assert "Kept your changes to 01.ipynb." in capsys.readouterr().out


def test_an_upgrade_replaces_untouched_notebooks_and_goes_beside_changed_ones_once(start, tmp_path, capsys):
    start({"01": "one", "02": "two"})
    edit(tmp_path, "01")
    wanted = {"01": "my work", "01-v2": "ONE", "02": "TWO", "03": "THREE"}
    assert start({"01": "ONE", "02": "TWO", "03": "THREE"}) == wanted
    assert "beside it: 01-v2.ipynb" in capsys.readouterr().out
    edit(tmp_path, "01-v2", "more work")
    assert start({}) == wanted | {"01-v2": "more work"}
    assert start({"01": "One!"}) == wanted | {"01-v2": "more work", "01-v3": "One!"}


def test_an_upgrade_is_announced_once(start, tmp_path, capsys):
    def news():
        return capsys.readouterr().out.splitlines()[1:-1]

    start({"01": "one", "02": "two", "03": "three"})
    assert news() == []
    edit(tmp_path, "01")
    start({"01": "ONE", "02": "TWO", "04": "FOUR"})
    assert news() == [
        "Updated to a newer edition: 02.ipynb",
        "Added: 04.ipynb",
        "Kept your changes to 01.ipynb. A newer edition is beside it: 01-v2.ipynb",
    ]
    start({})
    assert news() == ["Kept your changes to 01.ipynb."]


def test_a_file_that_was_there_first_is_kept(start, tmp_path):
    (tmp_path / "moje żółte").mkdir()
    edit(tmp_path, "01")
    assert start({"01": "one"}) == {"01": "my work", "01-v2": "one"}


def test_the_language_is_the_systems_unless_named(start, monkeypatch):
    monkeypatch.setattr("locale.getdefaultlocale", lambda variables: ("pl_PL", "cp1250"))
    assert start({"01": "jeden"}, code="pl") == {"01": "jeden"}
    assert start({"01": "um"}, "--lang", "pt-BR", code="pt") == {"01": "um"}


def test_a_folder_that_cannot_be_made_ends_with_one_message(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["start", str(tmp_path / "file")]) == 1
    assert capsys.readouterr().err.startswith(f"Cannot use {tmp_path / 'file'}")


@pytest.mark.parametrize(
    "words, message", [(["start", "--lang", "xx"], "no language 'xx'"), (["build", "77"], "no lesson '77'")]
)
def test_an_unknown_name_ends_with_one_message(capsys, words, message):
    assert main(words) == 1
    assert message in capsys.readouterr().err


def test_jupyter_stays_on_loopback_unless_the_user_says_otherwise():
    assert "--ip=127.0.0.1" in lab.arguments(Path(), "page", Path(), ["--port=9000"])
    assert "--ip=127.0.0.1" not in lab.arguments(Path(), "page", Path(), ["--ServerApp.ip=localhost"])

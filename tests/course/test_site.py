"""The `site` command on small courses. The real course is tested in a browser, in tests/browser/test_site.py."""

import io
import os
import re
import shutil
import subprocess
import sys
import zipfile
from importlib.util import find_spec

import nbformat
import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po
from nbformat import v4

from classifierlab.cli import main


@pytest.fixture
def sphinx():
    if not find_spec("sphinx"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Sphinx is not installed: use `uv run --group ci`")


def needs_sphinx(test):
    return pytest.mark.slow(pytest.mark.usefixtures("sphinx")(test))


def store(course, code, name, *cells):
    path = course / "notebooks" / code / f"{name}.ipynb"
    path.parent.mkdir(parents=True, exist_ok=True)
    cells = [v4.new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def add_language(course, code, name, locale, messages):
    folder = course / "translations" / code
    shutil.copytree(course / "translations" / "en", folder)
    facts = (folder / "language.toml").read_text(encoding="utf-8")
    facts = re.sub("(?m)^name = .*", f'name = "{name}"', re.sub("(?m)^locale = .*", f'locale = "{locale}"', facts))
    (folder / "language.toml").write_text(facts, encoding="utf-8")
    catalogue = Catalog(fuzzy=False)
    for english, translation in messages.items():
        catalogue.add(english, translation)
    with (folder / "package.po").open("wb") as file:
        write_po(file, catalogue)


def read(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("missing", ["sphinx", "myst_nb", "furo", "wheel"])
def test_a_missing_extra_is_named_with_its_cure(missing, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("classifierlab.cli.site.find_spec", lambda name: name != missing)
    assert main(["site", "--out", str(tmp_path / "site")]) == 1
    assert "pip install sphinx myst-nb furo" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_file_is_refused_as_the_folder(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    assert main(["site", "--out", str(tmp_path / "notes")]) == 1
    assert "is a file" in capsys.readouterr().err
    assert read(tmp_path / "notes") == "mine"


@needs_sphinx
def test_what_cannot_work_is_refused_before_the_build(own_course, tmp_path, capsys):
    store(own_course, "en", "01-one", "# One")
    (tmp_path / "notes").write_text("mine")
    assert main(["site", "--out", str(tmp_path / "notes" / "site")]) == 1
    assert main(["site", "--out", str(tmp_path / "site"), "--lang", "pl"]) == 1
    said = capsys.readouterr()
    assert "Cannot use" in said.err and "classifierlab build --lang pl" in said.err
    assert said.out == "" and not (tmp_path / "site").exists()


@needs_sphinx
def test_a_new_language_with_one_lesson_gets_its_edition_beside_a_users_files(own_course, tmp_path, capsys):
    """Neither Sphinx nor the glossary knows Guarani."""
    add_language(own_course, "gn", "Avañe'ẽ", "gn_PY", {"Search": "Heka", "Download the notebook": "<b>Emboguejy"})
    store(own_course, "en", "00-start-here", "# A & B", "[One](01-one.ipynb)")
    store(own_course, "en", "01-one", "# One", "[Back](00-start-here.ipynb)")
    store(own_course, "en", "02-two", "# Two")
    store(own_course, "gn", "01-one", "# Peteĩ", "yvyramáta")
    out = tmp_path / "site"
    out.mkdir()
    (out / "index.html").write_text("my home page")

    assert main(["site", "--out", str(out)]) == 0
    said = capsys.readouterr()
    assert [line.split()[-1] for line in said.err.splitlines()] == ["pl`.", "pt`."]  # and no warning from Sphinx
    assert read(out / "index.html") == "my home page"
    assert "index-v2.html" in said.out and said.out.endswith(f"{out.resolve() / 'en' / 'index.html'}\n")
    assert re.findall('<a href="(.*?)"', read(out / "index-v2.html")) == ["en/index.html", "gn/index.html"]
    assert "A &amp; B" in read(out / "index-v2.html")

    page = read(out / "gn" / "01-one.html")
    assert 'lang="gn"' in page and 'placeholder="Heka"' in page and "&lt;b&gt;Emboguejy" in page
    assert '"yvyramata"' in read(out / "gn" / "_static" / "index.js")
    assert "confusion matrix" in read(out / "gn" / "glossary.html")
    assert 'href="../gn/01-one.html"' in read(out / "en" / "01-one.html")
    assert 'href="../gn/index.html"' in read(out / "en" / "02-two.html")


@needs_sphinx
def test_building_again_changes_what_the_course_changed_and_keeps_what_the_user_did(own_course, tmp_path, capsys):
    out = tmp_path / "site"
    command = ["site", "--out", str(out), "--lang", "en"]
    store(own_course, "en", "01-one", "# One", "First wording.")
    assert main(command) == 0
    (out / "en" / "glossary.html").write_text("my glossary")
    store(own_course, "en", "01-one", "# One", "Second wording.")
    assert main(command) == 0
    assert "Second wording." in read(out / "en" / "01-one.html")
    assert read(out / "en" / "glossary.html") == "my glossary"
    assert re.findall("Kept.*", capsys.readouterr().out) == ["Kept your changes to en/glossary.html."]


def adapted(course, *cells):
    from classifierlab.course.site import lessons

    store(course, "en", "01-one", "# One", *cells)
    return lessons.pages()["01-one"].cells[1:]


@needs_sphinx
def test_a_page_asks_for_nothing_that_it_cannot_do(own_course):
    (own_course / "lessons/01-one.py").write_text(
        "from classifierlab.exercises import Function, Number\n"
        "EXERCISES = {'01/n': Number(right=2, why='<b>'),\n"
        "'01/f': Function(right=abs, parameters='x', trials=[(1,)], draw=None)}"
    )
    texts = [
        cell.source
        for cell in adapted(
            own_course,
            v4.new_code_cell('answer = ...\ncl.check("01/n", answer)'),
            v4.new_code_cell('cl.check("01/f", f)'),
            v4.new_raw_cell("Your answer: "),
            v4.new_markdown_cell("Change the seed.", metadata={"tags": ["notebook"]}),
            v4.new_markdown_cell("## More\n\nChange the 1.", metadata={"part": "more-practice"}),
            v4.new_code_cell("question.check(a=...)"),
            v4.new_markdown_cell("## Last", metadata={"part": "last"}),
        )
    ]
    form, note, code, box, heading, practice, last = texts
    assert 'data-name="01/n"' in form and "<b>" not in form and "install.md" in note and code == 'cl.check("01/f", f)'
    assert "<textarea" in box and (heading, last) == ("## More", "## Last") and 'data-name="metrics/3e"' in practice


@needs_sphinx
@pytest.mark.parametrize(
    "address, wanted",
    [
        ("https://example.org/~ml/course/", "https://example.org/~ml/course/classifierlab-"),
        ("https://example.org/index.html", "https://example.org/classifierlab-"),
        ("git+https://example.org/course.git@v2", "git+https://example.org/course.git@v2"),
    ],
)
def test_a_downloaded_notebook_installs_the_course_from_the_publishers_address(address, wanted):
    from classifierlab.course.site.installing import with_setup

    stored = nbformat.writes(v4.new_notebook(cells=[v4.new_markdown_cell("# One"), v4.new_code_cell("1")])).encode()
    _title, setup, _code = nbformat.reads(with_setup(stored, address).decode(), 4).cells
    assert f"%pip install --quiet {wanted}" in setup.source and with_setup(stored, "") == stored


START_AND_CHECK = """import sys, classifierlab as cl
from classifierlab.cli import main
from classifierlab.course.student import lab
lab.launch = lambda *arguments: print(cl.check("03/mine", 2).outcome)
print(cl.__file__, cl.check("03/mine", 2).outcome)
main(["start", sys.argv[1]])"""


@needs_sphinx
def test_an_editions_wheel_has_its_checkers_and_notebooks_and_none_of_its_secrets(tmp_path, monkeypatch):
    from classifierlab.course.site.installing import wheel

    def edition_in(folder, right):
        (folder / "changes").mkdir(parents=True)
        (folder / "edition.toml").write_text('language = "pl"')
        checker = f"from classifierlab.exercises import Number\nEXERCISES = {{'03/mine': Number(right={right})}}"
        (folder / "changes/03.py").write_text(checker)
        store(folder, "pl", "03-choosing-a-test", f"# Edition {right}")

    edition_in(tmp_path / "mine", 2)
    for name in ("questions.py", "changes/03.md"):
        (tmp_path / "mine" / name).write_text("# For the lecturer's eyes")
    with monkeypatch.context() as patch:
        patch.setenv("CLASSIFIERLAB_COURSE", str(tmp_path / "mine"))
        with zipfile.ZipFile(io.BytesIO(wheel())) as archive:
            assert not any(b"lecturer's eyes" in archive.read(name) for name in archive.namelist())
            archive.extractall(tmp_path / "packages")

    # The second student was given another edition as a file, and keeps to it.
    edition_in(tmp_path / "second/.classifierlab-edition", 3)
    (tmp_path / "second/.classifierlab-edition/packed").touch()
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "packages"))
    for student, right, outcome in [("first", 2, "right"), ("second", 3, "wrong")]:
        command = [sys.executable, "-X", "utf8", "-c", START_AND_CHECK, student]
        said = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True).stdout
        assert said.splitlines()[0] == f"{tmp_path / 'packages/classifierlab/__init__.py'} right"
        assert said.splitlines()[-1] == outcome
        assert f"# Edition {right}" in read(tmp_path / student / "03-choosing-a-test.ipynb")


@needs_sphinx
@pytest.mark.parametrize(
    "address", ["example.org", "https://example.org/a b", "https://example.org/$x", "https://a.org;b"]
)
def test_an_address_that_is_not_plain_is_refused_at_once(address, tmp_path, capsys):
    assert main(["site", "--out", str(tmp_path / "site"), "--address", address]) == 1
    assert "not a plain web address" in capsys.readouterr().err and not (tmp_path / "site").exists()


@needs_sphinx
def test_the_glossary_is_alphabetical_and_links_by_ids(own_course):
    from classifierlab import language
    from classifierlab.course.site import glossary

    terms = "en,pl,where\nmiss,przeoczenie,01/two\nbenign,łagodny\nleaf,liść,01/one\nmetric,miara,02/three\nroot,\n"
    (own_course / "translations" / "glossary.csv").write_text(terms, encoding="utf-8")
    parts = {"one": "# Jeden\n\nprzeoczenie", "two": "## Dwa"}
    store(
        own_course, "pl", "01-one", *(v4.new_markdown_cell(text, metadata={"part": id}) for id, text in parts.items())
    )
    with language.speaking("pl"):
        assert re.findall('<tr><td lang="pl-PL">(.*?)</td>', glossary.page()) == [
            '<a href="01-one.html#part-0">liść</a>',
            "łagodny",
            "miara",
            '<a href="01-one.html#part-1">przeoczenie</a>',
        ]

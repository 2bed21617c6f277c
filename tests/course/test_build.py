"""The pipeline from end to end, on a lesson small enough to build in seconds."""

import re

import nbformat
import pytest
from babel.messages.pofile import read_po, write_po

from classifierlab.cli import main

LESSON = """# Title

```python
share = 3 / 4  # a comment
print(_("hello"), _("benign"))
```

```python tags=["claim"]
assert share > 0.5
```

The share is {{ share:.2f }}.

```python tags=["exercise"]
answer = ...
```

```python tags=["solution"]
answer = "the secret"
```
"""
POLISH = {
    "# Title": "# Tytuł",
    "a comment": "uwaga",
    "hello": "cześć",
    "The share is {{ share:.2f }}.": "To {{ share:.2f }}.",
}
FIGURE = """
```python alt="A line"
from matplotlib import pyplot
line = pyplot.figure(figsize=(1, 1)).add_subplot().plot([0, 1])
```
"""


def write_lesson(course, text=LESSON):
    (course / "lessons" / "42-tiny.md").write_text(text, encoding="utf-8")


def translate(course, translations):
    main(["catalogues", "--lang", "pl"])
    path = course / "translations" / "pl" / "42-tiny.po"
    with path.open("rb") as file:
        catalogue = read_po(file)
    for source, translation in translations.items():
        catalogue[source].string = translation
    with path.open("wb") as file:
        write_po(file, catalogue)


def test_a_lesson_becomes_a_translated_executed_notebook_and_builds_the_same_twice(own_course):
    write_lesson(own_course)
    translate(own_course, POLISH)
    assert main(["build", "42", "--lang", "pl"]) == 0
    path = own_course / "notebooks" / "pl" / "42-tiny.ipynb"
    notebook = nbformat.read(path, as_version=4)
    assert [cell.source for cell in notebook.cells] == [
        "# Tytuł",
        'share = 3 / 4  # uwaga\nprint("cześć", "łagodny")',
        "To 0,75.",
        "answer = ...",
    ]
    assert notebook.cells[1].outputs[0].text == "cześć łagodny\n"
    assert [cell.get("execution_count") for cell in notebook.cells] == [None, 1, None, 2]
    first = path.read_bytes()
    assert main(["build", "42", "--lang", "pl"]) == 0
    assert path.read_bytes() == first


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("3 / 4", "3 / 0", "cell 2, .*ZeroDivisionError"),
        ("3 / 4", "(3 / 4", "cell 2, .*SyntaxError"),
        ("3 / 4", "1 / 4", "cell 3, .*AssertionError"),
        ("share:.2f", "shar:.2f", "cell 4, .*NameError"),
        ("answer = ...", "import warnings; warnings.warn('careful')", "cell 5, .*warning"),
        ('"solution"', '"solutions"', "cell 6: unknown tag"),
        ("The share is {{ share:.2f }}.", FIGURE.replace(' alt="A line"', ""), "cell 4, .*description"),
    ],
)
def test_a_failure_names_lesson_language_and_cell_and_leaves_the_notebook_whole(own_course, capsys, old, new, message):
    write_lesson(own_course, LESSON.replace(old, new))
    path = own_course / "notebooks" / "en" / "42-tiny.ipynb"
    path.parent.mkdir(parents=True)
    path.write_bytes(b"as it was")
    assert main(["build", "--lang", "en"]) == 1
    assert re.search(f"Lesson 42-tiny, language en: .*{message}", capsys.readouterr().err)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"as it was"]


def test_missing_fuzzy_and_unfaithful_translations_are_named_and_stop_the_build(own_course, capsys):
    write_lesson(own_course)
    translate(own_course, POLISH | {"The share is {{ share:.2f }}.": "To 0,75."})
    write_lesson(own_course, LESSON.replace("# Title", "# Titles\n\nQuite new."))
    capsys.readouterr()
    assert main(["catalogues", "--lang", "pl"]) == 1
    lines = capsys.readouterr().out.splitlines()
    assert "cell 1, '# Titles': the English has changed" in lines[0]
    assert "cell 1, 'Quite new.': the translation is missing" in lines[1]
    assert "cell 4, 'The share is {{ share:.2f }}.': its placeholders" in lines[2]
    assert lines[3] == "Stale translations: 3."
    assert "Tytuł" in (own_course / "translations" / "pl" / "42-tiny.po").read_text(encoding="utf-8")
    assert main(["build", "--lang", "pl"]) == 1
    assert "Lesson 42-tiny, language pl: pl/42-tiny.po, cell 1" in capsys.readouterr().err


def test_check_sees_a_stale_figure_and_a_stale_number_and_writes_nothing(own_course, capsys, monkeypatch):
    # What the lesson computes changes while its source does not, as when the package changes.
    lesson = LESSON.replace("3 / 4", "float(__import__('os').environ['SHARE'])") + FIGURE
    write_lesson(own_course, lesson.replace("[0, 1]", "[0, int(__import__('os').environ['SLOPE'])]"))
    monkeypatch.setenv("SHARE", "0.75")
    monkeypatch.setenv("SLOPE", "1")
    check = ["build", "--lang", "en", "--check"]
    assert main(check[:-1]) == 0
    stored = (own_course / "notebooks" / "en" / "42-tiny.ipynb").read_bytes()
    assert main(check) == 0
    monkeypatch.setenv("SLOPE", "-1")
    assert main(check) == 1
    assert "cell 7" in capsys.readouterr().err
    monkeypatch.setenv("SHARE", "0.8")
    assert main(check) == 1
    assert "cell 4" in capsys.readouterr().err
    assert (own_course / "notebooks" / "en" / "42-tiny.ipynb").read_bytes() == stored

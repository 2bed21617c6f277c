"""The glossary's page: the reader's own language first, in its alphabetical order, and the others beside it."""

import csv
import unicodedata

from classifierlab import language
from classifierlab.course.site.theme import language_facts, render
from classifierlab.folders import course_folder
from classifierlab.language import _


def _alphabetical(term: str) -> list[str]:
    """By the letters' names, which put "á" with "a" and "ł" with "l" whatever the machine's locale."""
    return [unicodedata.name(letter).partition(" WITH ")[0] if letter.isalpha() else "" for letter in term.lower()]


def page() -> str:
    with (course_folder("translations") / "glossary.csv").open(encoding="utf-8-sig", newline="") as file:
        terms = list(csv.DictReader(file, restval=""))
    own = language.current().code
    codes = sorted((code for code in language.available() if code in terms[0]), key=lambda code: code != own)
    terms.sort(key=lambda term: _alphabetical(term[codes[0]]))
    columns = []
    for code in codes:
        with language.speaking(code):
            columns.append(language_facts())
    lead = _("The course's terms in each of its languages. To see where one is taught, search for it.")
    return f"# {_('Glossary')}\n\n{lead}\n\n{render('glossary.html', columns=columns, terms=terms)}\n"

"""Sphinx's search, for a language whose word endings Sphinx does not know."""

from sphinx.application import Sphinx
from sphinx.search import SearchLanguage, languages

from classifierlab.language import N_, _, current

STEM_LENGTH = 5

# What Sphinx's script says, and what we say in its place: its own translations have gaps.
WORDS = {
    "Searching": N_("Searching"),
    "Search Results": N_("Search results"),
    "Your search did not match any documents. Please make sure that all words are spelled correctly and that you've "
    "selected enough categories.": N_("Nothing was found. Check the spelling, or try fewer words."),
}


class FirstLetters(SearchLanguage):
    """Words match when they begin alike, so that "drzewo" finds "drzewa" and "drzewami"."""

    js_stemmer_code = f"var Stemmer = function () {{ this.stemWord = (word) => word.slice(0, {STEM_LENGTH}); }};"

    def stem(self, word: str) -> str:
        return word.lower()[:STEM_LENGTH]


def teach(app: Sphinx) -> None:
    if current().code not in languages:
        FirstLetters.lang, FirstLetters.language_name = current().code, current().name
        app.add_search_language(FirstLetters)


def messages() -> dict[str, str | list[str]]:
    found = _("Results: {count}").format(count="${resultCount}")
    plural = {"Search finished, found one page matching the search query.": [found]}
    return {**{theirs: _(ours) for theirs, ours in WORDS.items()}, **plural}

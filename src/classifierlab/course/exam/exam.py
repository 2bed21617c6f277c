"""An exam: which questions each paper has."""

from collections.abc import Sequence
from dataclasses import dataclass

from classifierlab.errors import InputError, listed, quoted
from classifierlab.exercises.questions import FAMILIES
from classifierlab.exercises.questions.dice import Dice
from classifierlab.exercises.questions.family import Family, Question
from classifierlab.exercises.questions.practising import family_called
from classifierlab.language import _

MOST_VARIANTS = 500


@dataclass(frozen=True)
class Exam:
    title: str
    code: str  # printed on papers and keys, so that nobody marks the resit with the first sitting's key
    families: Sequence[Family]
    papers: dict[int, Sequence[Question]]  # by number, each with a question of every family

    def padded(self, number: int) -> str:
        """So that names sort in order, and stay the same when more papers are made."""
        return f"{number:03}"


def choose(names: Sequence[str], lessons: Sequence[str]) -> list[Family]:
    """The named families and those of the named lessons, in the order of the course. With neither, all."""
    wanted = {family_called(name).name for name in names}
    for lesson in lessons:
        found = {family.name for family in FAMILIES.values() if family.lesson == lesson.partition("-")[0].zfill(2)}
        if not found:
            known = listed(sorted({family.lesson for family in FAMILIES.values()}))
            message = _("There are no questions for lesson {name}. Choose from: {names}.")
            raise InputError(message.format(name=quoted(lesson), names=known))
        wanted |= found
    return [family for family in FAMILIES.values() if family.name in wanted or not wanted]


def draw_exam(key: str, variants: int, families: Sequence[Family], title: str = "") -> Exam:
    if not key.strip():
        raise InputError(_("The key is empty. Choose a phrase that students cannot guess."))
    if not 1 <= variants <= MOST_VARIANTS:
        raise InputError(
            _("The number of variants must be a whole number from 1 to {most}.").format(most=MOST_VARIANTS)
        )
    papers = zip(*(family.questions(key, variants) for family in families), strict=True)
    code = Dice(key, " ".join(family.name for family in families), 0).between(0, 0xFFFF)
    return Exam(title or _("Exam"), f"{code:04X}", families, dict(enumerate(papers, 1)))

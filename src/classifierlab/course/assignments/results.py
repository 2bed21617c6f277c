"""What marking writes: a table for the gradebook, a page for each student and a page for the lecturer."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from classifierlab.course.assignments.marking import Marked, fits_to_other_papers
from classifierlab.course.assignments.scales import Scale, shown
from classifierlab.course.assignments.scheme import Scheme
from classifierlab.course.exam.students import Roll, Student, folded
from classifierlab.data.tables.exporting import spreadsheet
from classifierlab.display.templating import render
from classifierlab.exercises.questions.blocks import as_html
from classifierlab.inputs.errors import quoted
from classifierlab.language import _, number

SUMMARY, TABLE = "summary.html", "marks.csv"


class Difficulty(NamedTuple):
    label: str
    ask: str
    right: float
    blank: float
    causes: list[tuple[str, int]]


def cell(value: float | None) -> str:
    return "" if value is None else number(shown(value))


def student_columns(students: Sequence[Student]) -> dict[str, int]:
    """The heading and the place of each thing that is known of some student."""
    headings = [_("student number"), _("name"), _("email")]
    return {heading: at for at, heading in enumerate(headings) if any(student[at] for student in students)}


@dataclass(frozen=True)
class Results:
    scheme: Scheme
    marked: Sequence[Marked]
    absent: Sequence[Student]
    by_hand: Mapping[str, float]
    scale: Scale

    def notes(self) -> Iterator[str]:
        """All that the lecturer should look at, in a sentence each."""
        yield from (_("{student}: no answers, and so no mark.").format(student=each) for each in self.absent)
        yield from self._about_papers()
        for each in self.marked:
            facts = {"student": each.script.student}
            if each.points is None:
                yield _("{student}: a mark by hand is missing, and so there is no total yet.").format(**facts)
            for label in (label for label, part in each.parts.items() if part.outcome == "unreadable"):
                message = _("{student}: the answer {answer} to part {label} could not be read, and earned nothing.")
                yield message.format(**facts, answer=quoted(each.script.answers[label]), label=label)

    def _paper(self, paper: int) -> str:
        """With its owner, if the class list gave it one."""
        return f"{paper} [{self.scheme.students[paper - 1]}]" if paper <= len(self.scheme.students) else str(paper)

    def _about_papers(self) -> Iterator[str]:
        roll, users = Roll(self.scheme.students), defaultdict[int, list[str]](list)
        for script in (each.script for each in self.marked):
            users[script.paper].append(str(script.student))
            facts = {"student": script.student, "paper": script.paper}
            if roll.students and not (places := roll.places_of(script.student)):
                message = _("{student}: not on the class list, and marked on paper {paper}.")
                yield message.format(student=script.student, paper=self._paper(script.paper))
            elif roll.students and script.paper != places[0] + 1:
                message = _("{student}: marked on paper {paper}, but the class list gave them paper {given}.")
                yield message.format(**facts, given=places[0] + 1)
            elif script.stated not in (0, script.paper):
                message = _("{student}: named paper {stated}, but was marked on their own, which is {paper}.")
                yield message.format(**facts, stated=script.stated)
        for paper, names in users.items():
            if len(names) > 1 and len(self.marked) <= len(self.scheme.papers):
                yield _("Paper {paper} was answered by several students: {names}.").format(
                    paper=paper, names="; ".join(names)
                )
        for fit in fits_to_other_papers(self.marked, self.scheme):
            yield _(
                "{student}: the numbers fit paper {other} better than paper {paper} (right: {more} against {fewer}). "
                "A mix-up of papers or files does that too. The mark is for paper {paper}."
            ).format(
                student=fit.marked.script.student,
                other=self._paper(fit.paper),
                paper=fit.marked.script.paper,
                more=fit.other,
                fewer=fit.own,
            )

    def _difficulties(self) -> Iterator[Difficulty]:
        for label, asked in self.scheme.papers[1].items():
            parts = [each.parts[label] for each in self.marked]
            right, blank = (
                sum(part.outcome == outcome for part in parts) / len(parts) for outcome in ("right", "blank")
            )
            causes = Counter(part.cause for part in parts if part.outcome == "wrong" and part.cause)
            yield Difficulty(label, asked.ask, right, blank, causes.most_common(3))

    def _table(self, pages: Sequence[str]) -> bytes:
        known = student_columns([*(each.script.student for each in self.marked), *self.absent])
        marks = [*self.scheme.points, *self.by_hand]
        header = [
            *known,
            _("points"),
            *self.scale.headings,
            f"{_('variant')} ({self.scheme.code})",
            *marks,
            _("feedback"),
        ]
        rows = [
            [
                *(each.script.student[at] for at in known.values()),
                cell(each.points),
                *self.scale.cells(each.percent),
                each.script.paper,
                *map(cell, each.earned.values()),
                page,
            ]
            for each, page in zip(self.marked, pages, strict=True)
        ]
        blank = [
            [*(student[at] for at in known.values()), *[""] * (len(header) - len(known))] for student in self.absent
        ]
        # In the class list's order, so that a column can be pasted into the official register.
        roll, students = Roll(self.scheme.students), [*(each.script.student for each in self.marked), *self.absent]
        places = [min(roll.places_of(student), default=len(roll.students)) for student in students]
        table: list[Sequence[object]] = [*rows, *blank]
        return spreadsheet([header, *(table[at] for at in sorted(range(len(table)), key=places.__getitem__))])

    def _page_names(self) -> Iterator[str]:
        """Plain enough for any file system, and all different."""
        used = Counter[str]()
        for each in self.marked:
            stem = "-".join(re.findall(r"[a-z0-9]+", folded(str(each.script.student))))[:60]
            used[stem] += 1
            yield f"feedback/{self.scheme.code}-{stem}{f'_{used[stem]}' * (used[stem] > 1)}.html"

    def files(self) -> dict[str, bytes]:
        common = {"scheme": self.scheme, "by_hand": self.by_hand, "scale": self.scale, "cell": cell, "number": number}
        names, percents = list(self._page_names()), [each.percent for each in self.marked if each.percent is not None]
        pages = {
            name: render(__package__, "feedback.html", title=self.scheme.title, marked=each, as_html=as_html, **common)
            for name, each in zip(names, self.marked, strict=True)
        }
        pages[SUMMARY] = render(
            __package__,
            "summary.html",
            title=self.scheme.title,
            notes=list(self.notes()),
            parts=list(self._difficulties()),
            percents=percents,
            tenths=Counter(min(int(shown(percent) // 10), 9) for percent in percents),
            students=list(zip(self.marked, names, strict=True)),
            **common,
        )
        return {TABLE: self._table(names)} | {
            name: page.encode(errors="backslashreplace") for name, page in pages.items()
        }

"""An exam's answers: a table to read, a blank one to fill in, and the data from which `mark` works."""

import json

from classifierlab.course.exam.exam import Exam
from classifierlab.data.tables.exporting import spreadsheet
from classifierlab.exercises.questions import blocks
from classifierlab.exercises.questions.parts import Calculation
from classifierlab.language import _, current

MARKING = "keys/marking.json"


def answer_table(exam: Exam) -> bytes:
    """A row for each paper, a column for each part, and a last row of tolerances."""
    headings = [
        f"{exam.label(place, letter)} {question.family}"
        for place, question in enumerate(exam.papers[1], 1)
        for letter in question.parts
    ]
    # A spreadsheet takes a number with a typographic minus for text.
    rows = [
        [number, *(part.text(part.right).replace("−", "-") for part in exam.parts(number).values())]
        for number in exam.papers
    ]
    tolerances = [
        part.text(part.unit.tolerance) if isinstance(part, Calculation) else "" for part in exam.parts(1).values()
    ]
    return spreadsheet([[f"{_('variant')} ({exam.code})", *headings], *rows, [_("tolerance"), *tolerances]])


def answer_sheet(exam: Exam) -> bytes:
    """To type the students' answers into."""
    labels = list(exam.points)
    rows = [[*exam.student(number)[:2], number, *[""] * len(labels)] for number in exam.papers]
    return spreadsheet([[_("student number"), _("name"), f"{_('variant')} ({exam.code})", *labels], *rows])


def recipients(exam: Exam) -> bytes:
    """Who is sent which page, for a mail merge."""
    rows = [[*student, f"paper-{exam.padded(number)}.html"] for number, student in enumerate(exam.students, 1)]
    return spreadsheet([[_("student number"), _("name"), _("email"), _("file")], *rows])


def marking_data(exam: Exam) -> bytes:
    """All that marking needs, so that it draws no question again and needs no edition."""
    papers = [
        {
            label: {
                "ask": part.ask,
                "answer": part.in_full(),
                "exercise": part.exercise()._as_data(),
                "working": list(map(blocks.as_data, part.working)),
            }
            for label, part in exam.parts(number).items()
        }
        for number in exam.papers
    ]
    about = {"version": 1, "code": exam.code, "title": exam.title, "language": current().code, "points": exam.points}
    data = about | {"is_homework": exam.is_homework, "students": exam.students, "papers": papers}
    return json.dumps(data, ensure_ascii=False).encode(errors="backslashreplace")

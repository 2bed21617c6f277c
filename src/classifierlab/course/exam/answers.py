"""The answer table, as a CSV file for the current language's Excel."""

import csv
import io

from classifierlab.course.exam.exam import Exam
from classifierlab.exercises.questions.parts import Calculation
from classifierlab.language import _, current


def answer_table(exam: Exam) -> bytes:
    """A row for each paper, a column for each part, and a last row of tolerances."""
    columns = [
        (f"{place}{letter} {question.family}", part.text(part.unit.tolerance) if isinstance(part, Calculation) else "")
        for place, question in enumerate(exam.papers[1], 1)
        for letter, part in question.parts.items()
    ]
    file = io.StringIO()
    table = csv.writer(file, delimiter=current().list_separator)
    table.writerow([_("variant"), *(heading for heading, _tolerance in columns)])
    for number, questions in exam.papers.items():
        answers = (part.text(part.right) for question in questions for part in question.parts.values())
        # A spreadsheet takes a number with a typographic minus for text.
        table.writerow([number, *(answer.replace("−", "-") for answer in answers)])
    table.writerow([_("tolerance"), *(tolerance for _heading, tolerance in columns)])
    # Without the byte order mark, Excel would read the file in the machine's own code page.
    return file.getvalue().encode("utf-8-sig")

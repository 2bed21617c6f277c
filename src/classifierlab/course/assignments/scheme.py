"""What an exam or a homework asked, read back from its folder."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from classifierlab.course.exam.answers import MARKING
from classifierlab.course.exam.students import Student
from classifierlab.exercises.kinds import Choice, Number, from_data
from classifierlab.exercises.questions import blocks
from classifierlab.inputs.errors import InputError
from classifierlab.language import _


class Asked(NamedTuple):
    ask: str
    answer: str
    exercise: Number | Choice
    working: list[blocks.Block]


@dataclass(frozen=True)
class Scheme:
    code: str
    title: str
    language: str
    is_homework: bool
    points: dict[str, float]
    students: list[Student]  # the first was given paper 1, and so on
    papers: dict[int, dict[str, Asked]]


def _asked(part: dict[str, Any]) -> Asked:
    working = list(map(blocks.from_data, part["working"]))
    return Asked(part["ask"], part["answer"], from_data(part["exercise"]), working)


def read_scheme(folder: Path) -> Scheme:
    path = folder.expanduser() / MARKING
    try:
        data = json.loads(path.read_bytes())
        papers = {
            number: {label: _asked(part) for label, part in paper.items()}
            for number, paper in enumerate(data["papers"], 1)
        }
        students = [Student(*each) for each in data["students"]]
        return Scheme(
            data["code"], data["title"], data["language"], data["is_homework"], data["points"], students, papers
        )
    except (FileNotFoundError, NotADirectoryError, ValueError, LookupError, TypeError):
        message = _(
            "{path} is missing or damaged. Name the folder that `exam` or `homework` wrote, or write it again with the "
            "command on a key."
        )
        raise InputError(message, path=path) from None

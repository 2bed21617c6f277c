"""A lesson's exercises away from the notebook: the statement, and the answer in words."""

import re
from dataclasses import dataclass
from typing import Any

from classifierlab.course.execution import CellFailure
from classifierlab.course.teaching.lesson import Block, Lesson
from classifierlab.errors import quoted
from classifierlab.exercises.checking import exercises_of
from classifierlab.exercises.kinds import Exercise, Function
from classifierlab.language import N_, _, current, number, translate

HEADING = re.compile(r"### Exercise (\d+)")
ONLY_ON_SCREEN = "*Double-click here"
# The names by which `cl.check` takes several answers are English in every language. On paper they need not be.
ANSWER_NAMES = {
    N_("equality"),
    N_("membership"),
    N_("inequality"),
    N_("mean"),
    N_("variance"),
    N_("macro"),
    N_("micro"),
}


@dataclass(frozen=True)
class Task:
    number: int
    heading: str
    statement: list[Block]
    answer: list[str]  # this and the next are pieces of Markdown
    mistakes: list[str]
    on_worksheet: bool
    in_words: bool  # a written decision, which no program checks


def _name(name: str) -> str:
    if name.upper() in ("TP", "FN", "FP", "TN"):
        return current().abbreviations.get(name.upper(), name.upper())
    return _(name) if name in ANSWER_NAMES else name


def _value(answer: Any) -> str:
    if isinstance(answer, str):
        return f"({answer})"
    if isinstance(answer, dict):
        return "; ".join(f"{_name(name)} = {_value(value)}" for name, value in answer.items())
    return number(answer, ".3g") if abs(answer) < 100 else number(answer, ".0f")


def _answer(exercise: Exercise, solution: Block, catalogue: str) -> tuple[list[str], list[str]]:
    why = translate(exercise.why, catalogue)
    if isinstance(exercise, Function):
        function = solution.text.rpartition("cl.check(")[0].strip()
        return [f"```python\n{function}\n```", why], []
    # The strongest hint is the working, unless it is a question. For a choice it would say again what `why` says.
    hint = exercise.hints[-1]
    working = [] if isinstance(exercise.right, str) or hint.endswith("?") else [translate(hint, catalogue)]
    mistakes = [f"**{_value(wrong)}**: {translate(words, catalogue)}" for wrong, words in exercise.mistakes]
    return [f"**{_value(exercise.right)}**", *working, why], mistakes


def _task(lesson: Lesson, heading: Block, place: int) -> Task:
    below = lesson.blocks[lesson.blocks.index(heading) + 1 :]
    end = next(block for block in below if block.cell.tags & {"solution", "answer"})
    above = [block for block in below[: below.index(end)] if not block.english.startswith(ONLY_ON_SCREEN)]
    # Of the code that only prepares an exercise, a reader needs just the figure.
    statement = [block for block in above if not block.cell.tags and (block.outputs or not block.cell.is_code)]
    if "answer" in end.cell.tags:
        answer, mistakes = [block.text for block in below if block.cell is end.cell], list[str]()
    else:
        name = re.findall(r'cl\.check\("([^"]+)"', end.english)[0]
        exercise = exercises_of(lesson.name[:2])[name]
        answer, mistakes = _answer(exercise, end, lesson.name)
        if isinstance(exercise, Function):
            stub = above[-1].text.rpartition("cl.check(")[0].strip()
            statement.append(Block(above[-1].cell, "", stub))
    tags = end.cell.tags
    return Task(place, heading.words, statement, answer, mistakes, "worksheet" in tags, "answer" in tags)


def tasks(lesson: Lesson) -> list[Task]:
    headings = [(block, HEADING.match(block.english)) for block in lesson.blocks if not block.cell.tags]
    return [_task(lesson, block, int(found[1])) for block, found in headings if found]


def find_task(lesson: Lesson, wanted: str, reference: Block) -> Task:
    for task in tasks(lesson):
        if str(task.number) == wanted:
            return task
    raise CellFailure(reference.cell, _("the lesson has no exercise {name}").format(name=quoted(wanted)))

"""A lesson's pen-and-paper worksheet, and its key: the lesson's own exercises, then questions with new numbers."""

from html import escape

from nbformat import NotebookNode

from classifierlab.course.exam import papers
from classifierlab.course.teaching.lesson import Block, Lesson
from classifierlab.course.teaching.tasks import Task, tasks
from classifierlab.exercises.questions import FAMILIES
from classifierlab.language import _
from classifierlab.typesetting import html, page

KEY = "worksheet"  # no secret: everybody gets the same sheet
STYLE = """
section img { display: block; margin: auto; max-height: 62mm; }
.room { height: 26mm; margin-right: 1px; border: 1px solid #bbb; border-radius: 2mm; } .room.long { height: 48mm; }
.solved { border-left: 3px solid #0072B2; padding-left: 0.8em; }
.second { font-size: 1.3em; margin-top: 1.2em; break-after: avoid; }
.name { border-bottom: 1px dotted #555; margin-top: 1.2em; }
"""


def _output(output: NotebookNode, block: Block) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        return f'<img alt="{escape(block.cell.alt)}" src="data:image/png;base64,{data["image/png"].strip()}">'
    if "text/html" in data:
        return str(data["text/html"])
    return f"<pre>{escape(output.get('text') or data['text/plain'])}</pre>"


def _statement(task: Task) -> str:
    parts = [
        "".join(_output(output, block) for output in block.outputs) or html(block.markdown())
        for block in task.statement
    ]
    return html(f"## {task.heading}") + "".join(parts)


def _blank(task: Task) -> str:
    return f'<section>{_statement(task)}<div class="room{" long" if task.in_words else ""}"></div></section>'


def _answered(task: Task) -> str:
    parts = list(task.answer)
    if task.mistakes:
        parts += [f"*{_('Wrong answers to expect:')}*", "\n".join(f"- {mistake}" for mistake in task.mistakes)]
    answer = html("\n\n".join(parts))
    return f'<section>{_statement(task)}<div class="solved">{answer}</div></section>'


def worksheet(lesson: Lesson, *, with_answers: bool = False) -> str:
    show_task, show_question = (_answered, papers.worked_html) if with_answers else (_blank, papers.question_html)
    families = [family for family in FAMILIES.values() if family.lesson == lesson.name[:2]]
    title = f"{lesson.title} · {_('Worksheet key') if with_answers else _('Worksheet')}"
    parts = [
        f"<h1>{escape(title)}</h1>",
        "" if with_answers else f'<p class="name">{escape(_("Name:"))}</p>',
        html(f"*{_('The exercises are numbered as in the notebook, which has the others.')}*"),
        *(show_task(task) for task in tasks(lesson) if task.on_worksheet),
        f'<h1 class="second">{escape(_("Questions as in the exam"))}</h1>' if families else "",
        *(show_question(family.question(KEY, 1), number) for number, family in enumerate(families, 1)),
    ]
    return page(title, "\n".join(parts), papers.STYLE + STYLE)

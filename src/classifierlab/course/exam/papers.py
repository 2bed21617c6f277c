"""Questions as printable HTML: to be answered, and worked out."""

from html import escape

from classifierlab.exercises.questions.blocks import as_html
from classifierlab.exercises.questions.family import Question
from classifierlab.exercises.questions.parts import Calculation, Part
from classifierlab.language import _

STYLE = """
.question h2, .worked h2 { font-size: 1.1em; }
.question .part { display: flex; align-items: flex-end; gap: 1em; margin: 0.5em 0; }
.question .part p { flex: 1; margin: 0 0 0.2em 1.7em; text-indent: -1.7em; }
.question .box { flex: none; width: 28mm; height: 8mm; margin-right: 1px; border: 1px solid #555; }
math { font-family: "Cambria Math", "STIX Two Math", "Latin Modern Math", "DejaVu Math TeX Gyre", math; }
:is(.question, .worked) table:has(th:nth-child(11)) :is(th, td) { padding-inline: 0.35em !important; }
.options { list-style: none; padding-left: 1.7em; }
section.worked { break-inside: auto; }
.worked .setting, .worked .part { break-inside: avoid; }
.worked .part { margin: 0.7em 0 0 1.7em; } .worked .part > p:first-child { margin: 0 0 0 -1.7em; font-weight: 600; }
.worked .answer { display: inline-block; border: 1px solid #111; padding: 0 0.4em; margin-left: 0.4em; }
.worked .mistakes { font-size: 0.85em; color: #333; border-left: 2px solid #ccc; padding-left: 0.7em; margin: 0.3em 0; }
"""


def _heading(question: Question, number: int) -> str:
    return f"<h2>{number}. {escape(question.title)}</h2>"


def _options(question: Question, letter: str) -> str:
    items = "".join(f"<li>{escape(option)}</li>" for option in question.options_before(letter))
    return f'<p>{escape(_("Answers to choose from:"))}</p><ul class="options">{items}</ul>' if items else ""


def question_html(question: Question, number: int) -> str:
    """A question with a box for each answer."""
    parts = "".join(
        f'{_options(question, letter)}<div class="part"><p>({letter}) {escape(part.prompt())}</p>'
        '<div class="box"></div></div>\n'
        for letter, part in question.parts.items()
    )
    return f'<section class="question">{_heading(question, number)}{as_html(question.setting)}\n{parts}</section>\n'


def _mistakes(part: Part) -> str:
    """For whoever marks: what a wrong number most likely means. A wrong letter is explained by the working."""
    if not isinstance(part, Calculation):
        return ""
    answers: dict[str, list[str]] = {}
    for wrong, feedback in part.wrong:
        answers.setdefault(feedback, []).append(part.text(wrong))
    lines = [f"✗ <b>{'; '.join(texts)}</b> — {escape(feedback)}" for feedback, texts in answers.items()]
    return f'<p class="mistakes">{"<br>".join(lines)}</p>'


def worked_html(question: Question, number: int) -> str:
    """A question with each part's answer, its working and its typical wrong answers."""
    parts = "".join(
        f'<div class="part"><p>({letter}) {escape(part.ask)} <span class="answer">{escape(part.in_full())}</span></p>'
        f"{as_html(part.working)}{_mistakes(part)}</div>\n"
        for letter, part in question.parts.items()
    )
    setting = f'<div class="setting">{_heading(question, number)}{as_html(question.setting)}</div>'
    return f'<section class="worked">{setting}\n{parts}</section>\n'

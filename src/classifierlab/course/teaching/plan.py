"""A lesson's plan, on one sheet of A4."""

from collections.abc import Iterator
from html import escape

from classifierlab.course.teaching.lesson import Lesson
from classifierlab.course.teaching.slides import steps
from classifierlab.language import _
from classifierlab.typesetting import html, page

CUT = 45  # minutes: the length of a short class
STYLE = """
td p { margin: 0; } table { width: 100%; } ul { padding-left: 1.2em; }
.outline td:nth-child(-n + 2) { white-space: nowrap; font-variant-numeric: tabular-nums; }
.outline td:nth-child(3) { width: 21%; font-weight: 600; }
.cut td { text-align: center; font-style: italic; background: #eee; border-block: 1px dashed #555; }
.exit p:first-child { font-weight: 600; }
@page { margin: 11mm 13mm; }
@media print {
  body { font-size: 8.8pt; line-height: 1.25; }
  h2 { margin-top: 0.7em; } th, td { padding: 0.2em 0.4em; }
  p, ul, table { margin-block: 0.25em; }
}
"""


def _outline_rows(lesson: Lesson) -> Iterator[str]:
    minute, slide = 0, 0
    for step in steps(lesson):
        times, slides = f"{minute}–{minute + step.minutes}", f"{slide + 1}–{slide + len(step.slides)}"
        cells = [times, slides, html(step.title), html("\n\n".join(step.notes))]
        yield "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>"
        minute, slide = minute + step.minutes, slide + len(step.slides)
        if minute == CUT:
            words = _("A class of 45 minutes stops here, and the next one goes on from slide {number}.")
            yield f'<tr class="cut"><td colspan="4">{escape(words.format(number=slide + 1))}</td></tr>'


def _outline(lesson: Lesson) -> str:
    head = "".join(f"<th>{escape(name)}</th>" for name in (_("minutes"), _("slides"), _("topic"), _("speaker notes")))
    return f'<table class="outline"><thead><tr>{head}</tr></thead>{"".join(_outline_rows(lesson))}</table>'


def plan(lesson: Lesson) -> str:
    def tagged(tag: str) -> str:
        return html("\n\n".join(block.text for block in lesson.tagged(tag)))

    sections = {
        _("After this class a student can"): html(lesson.goals),
        _("Prerequisites"): tagged("prerequisites"),
        _("The class"): _outline(lesson),
        _("Misconceptions"): tagged("misconceptions"),
        _("Exit question"): f'<div class="exit">{tagged("exit")}</div>',
    }
    title = f"{lesson.title} · {_('Lesson plan')}"
    body = "".join(f"<h2>{escape(heading)}</h2>\n{content}\n" for heading, content in sections.items())
    return page(title, f"<h1>{escape(title)}</h1>\n{body}", STYLE)

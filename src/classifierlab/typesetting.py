"""Markdown with formulas as HTML that needs no script, font or network: browsers set MathML by themselves."""

from html import escape
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from classifierlab.language import current

STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; color: #111; max-width: 50em; margin: 2em auto; padding: 0 1em; }
h1 { font-size: 1.6em; line-height: 1.2; margin: 0 0 0.4em; border-bottom: 2px solid #0072B2; }
h2 { font-size: 1.2em; margin: 1.1em 0 0.3em; } h3 { font-size: 1.05em; margin: 1.1em 0 0.3em; }
p, ul, ol, pre, table, blockquote { margin-top: 0.45em; margin-bottom: 0.45em; }
table { border-collapse: collapse; } tr { border-bottom: 1px solid #ccc; } thead tr { border-color: #555; }
th, td { padding: 0.2em 0.6em; text-align: left; vertical-align: top; }
pre { white-space: pre-wrap; border-left: 3px solid #ccc; padding-left: 0.8em; } code { font-size: 0.92em; }
blockquote { border-left: 3px solid #ccc; margin-left: 0; padding-left: 0.8em; }
img, svg { max-width: 100%; } math[display=block] { margin: 0.5em 0; }
@page { size: A4; margin: 15mm 16mm; }
@media print {
  body { font-size: 10.5pt; margin: 0; padding: 0; max-width: none; }
  h1, h2, h3 { break-after: avoid; } tr, img, pre, li, section { break-inside: avoid; }
}
"""


def mathml(latex: str, *, block: bool = False) -> str:
    return convert(latex, display="block" if block else "inline")


def _formula(latex: str, options: dict[str, Any]) -> str:
    return mathml(latex, block=options["display_mode"])


MARKDOWN = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, renderer=_formula)


def html(markdown: str) -> str:
    """For the course's own text only: HTML in it passes through."""
    return str(MARKDOWN.render(markdown))


def page(title: str, body: str, style: str = "") -> str:
    """A whole page, in the current language, that prints on A4."""
    return (
        f'<!doctype html>\n<html lang="{current().locale.replace("_", "-")}">\n<head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{STYLE}{style}</style></head>\n"
        f"<body><main>\n{body}\n</main></body></html>\n"
    )

"""A report as a list of blocks, which can be one HTML page or a notebook's output."""

import base64
import io
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from classifierlab.display import Shown
from classifierlab.errors import InputError
from classifierlab.files import write_whole
from classifierlab.language import _, current

STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #222; max-width: 54em; margin: 2em auto; padding: 0 1em; }
h1 { font-size: 1.7em; line-height: 1.2; } h2 { margin-top: 1.6em; border-bottom: 2px solid #0072B2; }
h1, p, li, td { overflow-wrap: break-word; }
table { border-collapse: collapse; } tr { border-bottom: 1px solid #ddd; } thead tr { border-color: #666; }
section > div { overflow-x: auto; } table { margin: 0.8em 0 !important; font-size: 0.9em !important; }
img { display: block; max-width: 100%; height: auto; margin: 0.8em 0; }
@page { size: A4; margin: 16mm; }
@media print {
  body { font-size: 10.5pt; margin: 0; max-width: none; } section > div { overflow: visible; }
  table { font-size: 8.5pt !important; } th, td { padding: 0.25em 0.45em !important; }
  h2 { break-after: avoid; } table, img, li { break-inside: avoid; }
  img { max-height: 130mm; width: auto; object-fit: contain; }
}
"""


@dataclass(frozen=True)
class Heading(Shown):
    words: str
    level: int = 2

    def _text(self) -> str:
        return self.words

    def _repr_html_(self) -> str:
        return f'<h{self.level} class="mathjax_ignore">{escape(self.words)}</h{self.level}>'


@dataclass(frozen=True)
class Points(Shown):
    sentences: Sequence[str]

    def _text(self) -> str:
        return "\n".join(f"- {sentence}" for sentence in self.sentences)

    def _repr_html_(self) -> str:
        return (
            '<ul class="mathjax_ignore">'
            + "".join(f"<li>{escape(sentence)}</li>" for sentence in self.sentences)
            + "</ul>"
        )


class Picture:
    """A figure drawn now and kept as PNG. With no size, it takes that of a tree, whose units are points."""

    def __init__(self, draw: Callable[[Axes], object], alt: str, size: tuple[float, float] | None = None) -> None:
        figure = Figure(figsize=size, layout="constrained")
        draw(ax := figure.add_subplot())
        if size is None:
            figure.set_size_inches(abs(ax.viewLim.width) / 72 + 0.1, abs(ax.viewLim.height) / 72 + 0.1)
        file = io.BytesIO()
        figure.savefig(file, format="png", dpi=110, bbox_inches="tight")
        self.png, self.alt = base64.b64encode(file.getvalue()).decode(), alt

    def _repr_mimebundle_(self, **_options: Any) -> tuple[dict[str, str], dict[str, Any]]:
        return {"image/png": self.png, "text/plain": self.alt}, {"image/png": {"alt": self.alt}}


class Report:
    """The result of `report`. It displays itself in a notebook. `summary` and `warnings` are lists of sentences."""

    def __init__(self, title: str, summary: list[str], warnings: list[str], blocks: Sequence[Any]) -> None:
        self.summary, self.warnings, self._blocks = summary, warnings, blocks
        parts = [
            f'<img src="data:image/png;base64,{block.png}" alt="{escape(block.alt)}">'
            if isinstance(block, Picture)
            else f"<div>{block._repr_html_()}</div>"
            if not isinstance(block, Heading)
            else block._repr_html_()
            for block in blocks
        ]
        self._html = (
            f'<!doctype html>\n<html lang="{current().locale.replace("_", "-")}">\n<head><meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            '<meta name="generator" content="classifierlab">\n'
            f"<title>{escape(title)}</title>\n<style>{STYLE}</style></head>\n<body><main><section>\n"
            + "\n".join(parts)
            + "\n</section></main></body></html>\n"
        )

    def to_html(self) -> str:
        """One page that needs no other file and no network."""
        return self._html

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the page. An earlier report is replaced; any other file is left alone."""
        write_whole(require_free(Path(path).expanduser()), self._html.encode("utf-8"))

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display(*self._blocks)

    def __repr__(self) -> str:
        return Points([*self.summary, *self.warnings])._text()


def require_free(path: Path) -> Path:
    if path.exists():
        with path.open("rb") as file:
            if b'name="generator" content="classifierlab"' not in file.read(400):
                message = _("{path} already exists and is not a report, so it was left alone. Choose another name.")
                raise InputError(message.format(path=path))
    return path

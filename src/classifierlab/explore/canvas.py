"""A figure that is drawn once, so that a slider's move repaints only the parts that change."""

import io
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from PIL import Image

from classifierlab.plot.style import axes


class Stamp(Artist):
    """Parts that come and go together. They are drawn once, and from then on their pixels are pasted."""

    def __init__(self, ax: Axes, parts: Sequence[Artist], area: Bbox) -> None:
        super().__init__()
        self._ax, self._parts, self._area, self._pixels = ax, parts, area, None
        for part in parts:
            part.set_animated(True)
            part.set_in_layout(False)

    def draw(self, renderer: Any) -> None:
        if not self.get_visible():
            return
        if self._pixels is None:
            for part in self._parts:
                part.draw(renderer)
            corners = np.sort(self._ax.transData.transform(self._area.get_points()), axis=0)
            self._pixels = renderer.copy_from_bbox(Bbox(corners))
        renderer.restore_region(self._pixels)


class Canvas:
    """The figure is not pyplot's, so a notebook does not show it a second time at the end of the cell."""

    def __init__(self, shares: list[float], size: tuple[float, float], stacked: bool = False) -> None:
        self.figure = Figure(
            figsize=size, dpi=96, layout=ConstrainedLayoutEngine(w_pad=0.1, h_pad=0.1), facecolor="white"
        )
        self._agg = FigureCanvasAgg(self.figure)
        if stacked:
            grid = self.figure.subplots(len(shares), height_ratios=shares, squeeze=False, sharex=True)
        else:
            grid = self.figure.subplots(1, len(shares), width_ratios=shares, squeeze=False)
        self.panels: list[Axes] = [axes(ax) for ax in grid.flat]

    def freeze(self, moving: Iterable[Artist], labels: Iterable[Text] = ()) -> None:
        """Keep a picture of everything but the moving parts, and the labels, of which only the words change."""
        self._moving, self._words = list(moving), dict.fromkeys(labels, "")
        for artist in [*self._moving, *self._words]:
            artist.set_animated(True)
            artist.set_in_layout(False)
        self._agg.draw()  # type: ignore[no-untyped-call]
        self._background = self._with_steady = self._snapshot()
        self._steady: dict[Text, str] = {}

    def _snapshot(self) -> Any:
        return self._agg.copy_from_bbox(self.figure.bbox)  # type: ignore[no-untyped-call]

    def _paint(self, snapshot: Any, artists: Iterable[Artist]) -> None:
        self._agg.restore_region(snapshot)  # type: ignore[no-untyped-call]
        for artist in artists:
            self.figure.draw_artist(artist)

    def _changed_labels(self) -> list[Text]:
        """Text is slow to draw, so the labels that a drag leaves alone join the background while it lasts."""
        before, self._words = self._words, {label: label.get_text() for label in self._words}
        steady = {label: words for label, words in self._words.items() if words == before[label]}
        if steady != self._steady:
            self._paint(self._background, steady)
            self._steady, self._with_steady = steady, self._snapshot()
        return [label for label in self._words if label not in steady]

    def repaint(self) -> Image.Image:
        """A view of the canvas's own pixels, which the next move overwrites."""
        changed = self._changed_labels()
        self._paint(self._with_steady, [*changed, *self._moving])
        pixels = self._agg.buffer_rgba()  # type: ignore[no-untyped-call]
        return Image.frombuffer("RGBX", self._agg.get_width_height(), pixels, "raw", "RGBX", 0, 1)

    def frame(self) -> bytes:
        """The picture for the live view. JPEG is encoded six times sooner than PNG, and looks alike at this quality."""
        return _encoded(self.repaint(), "jpeg", quality=95, subsampling=0)

    def still(self) -> bytes:
        """The picture to keep in the notebook."""
        return _encoded(self.repaint().convert("RGB"), "png")


def _encoded(picture: Image.Image, kind: str, **options: int) -> bytes:
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()

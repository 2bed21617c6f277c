import io

import ipywidgets
import numpy as np
import pytest
from PIL import Image

import classifierlab as cl

ILL = [1, 1, 0, 1, 0, 0, 1, 0, 0, 0]
SCORES = np.array([0.95, 0.85, 0.7, 0.6, 0.6, 0.4, 0.3, 0.2, 0.15, 0.05])


def slider(explorer, row=0):
    return explorer.children[row].children[0]


def numbers(explorer):
    return explorer.children[-1].value


def still(explorer):
    return np.asarray(Image.open(io.BytesIO(explorer._repr_mimebundle_()["image/png"])))


def test_the_threshold_slider_moves_numbers_and_all_three_pictures():
    explorer = cl.explore.threshold(cl.roc(ILL, SCORES, positive=1))
    assert isinstance(slider(explorer), ipywidgets.FloatSlider)
    assert "Missed: 1 of 4. False alarms: 2 of 6." in numbers(explorer)
    before, live_before = still(explorer), explorer.children[-2].value
    slider(explorer).value = 0.1 + 0.2  # a hair above patient G's score
    assert "Missed: 0 of 4. False alarms: 3 of 6." in numbers(explorer)
    changed = (still(explorer) != before).any(axis=(0, 2))
    for panel in explorer._canvas.panels:
        assert changed[int(panel.bbox.x0) : int(panel.bbox.x1)].any()
    assert explorer.children[-2].value != live_before


def test_a_moved_slider_gives_the_picture_that_starting_there_gives():
    curve = cl.roc(ILL, SCORES, positive=1)
    moved = cl.explore.threshold(curve)
    for value in (0.1, 0.9, 0.8):
        slider(moved).value = value
    assert np.array_equal(still(moved), still(cl.explore.threshold(curve, start=0.8)))


@pytest.mark.parametrize("scores", [SCORES, SCORES * 1e-4, SCORES * 5000 - 2000, SCORES.round(), SCORES * 0 + 7])
def test_the_slider_reaches_both_ends_of_any_curve(scores):
    explorer = cl.explore.threshold(cl.roc(ILL, scores, positive=1))
    slider(explorer).value = slider(explorer).min
    assert "Missed: 0 of 4. False alarms: 6 of 6." in numbers(explorer)
    slider(explorer).value = slider(explorer).max
    assert "Missed: 4 of 4. False alarms: 0 of 6." in numbers(explorer)
    assert "undefined: no case was predicted positive" in numbers(explorer)


def test_dear_misses_lower_the_threshold():
    explorer = cl.explore.costs(cl.roc(ILL, SCORES, positive=1))
    assert "Cheapest threshold: 0.85. Total cost: 2." in numbers(explorer)
    slider(explorer).value = slider(explorer).max
    assert "Cheapest threshold: 0.3. Total cost: 3." in numbers(explorer)


def test_the_counts_move_the_metrics_and_keep_their_language():
    cl.set_language("pl")
    explorer = cl.explore.counts(cl.Confusion(tp=3, fn=1, fp=2, tn=4))
    cl.set_language("en")
    slider(explorer, 3).value = 14
    assert "87,5%" in numbers(explorer)  # specificity, 14 of 16
    assert "swoistość" in explorer._repr_mimebundle_()["text/plain"]


def test_counts_shows_no_stale_number_whichever_sliders_were_dragged():
    random, dragged = np.random.default_rng(0), cl.explore.counts(cl.Confusion(tp=40, fn=10, fp=20, tn=130))
    for row in random.integers(4, size=6):
        for value in random.choice([0, 1, 40, 41, 200], size=3):
            slider(dragged, row).value = int(value)
    for value in (1999, 2000):  # the second move changes the count, and hardly any percentage
        slider(dragged, 3).value = value
    # The reference draws every label over the bare background.
    canvas, live = dragged._canvas, dragged.children[-2].value
    shown = still(dragged)
    canvas._paint(canvas._background, [*canvas._words, *canvas._moving])
    assert np.array_equal(shown, np.asarray(canvas.figure.canvas.buffer_rgba())[:, :, :3])
    assert np.abs(np.asarray(Image.open(io.BytesIO(live))).astype(int) - shown).max() < 40  # JPEG's own loss

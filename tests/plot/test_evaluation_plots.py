import io

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.text import Text

import classifierlab as cl

ILL = np.array([1, 1, 0, 1, 0, 0, 1, 0, 0, 0])
SCORES = [0.95, 0.85, 0.7, 0.6, 0.6, 0.4, 0.3, 0.2, 0.15, 0.05]
PLOTS = {
    "confusion": lambda curve, ax: cl.plot.confusion(curve.at(0.5), ax, metric="precision"),
    "cases": lambda curve, ax: cl.plot.cases(curve.at(0.5), ax),
    "roc": lambda curve, ax: cl.plot.roc({curve.positive: curve}, ax, mark={curve.negative: curve.at(0.5)}),
    "scores": lambda curve, ax: cl.plot.scores(curve, ax, threshold=0.5),
    "pairs": cl.plot.pairs,
    "trade_off": cl.plot.trade_off,
    "costs": lambda curve, ax: cl.plot.costs(curve, ax, cost_fn=5, cost_fp=1),
}


def ten(positive="ill", negative="well"):
    return cl.roc(np.where(ILL, positive, negative), SCORES, positive=positive)


def texts(ax):
    ax.figure.canvas.draw()
    return [text.get_text() for text in ax.figure.findobj(Text) if text.get_visible()]


@pytest.mark.parametrize("name", PLOTS)
def test_a_plot_draws_on_the_users_axes_in_polish_with_decimal_commas(name):
    cl.set_language("pl")
    ax = pyplot.figure().add_subplot()
    assert PLOTS[name](ten(), ax) is ax
    assert len(pyplot.get_fignums()) == 1
    words = " ".join(texts(ax))
    assert not any(english in words for english in ["0.", "class", "score", "sensitivity", "threshold"])
    assert ax.get_xlabel()
    assert ax.get_ylabel()


@pytest.mark.parametrize("name", ["confusion", "cases", "roc", "scores", "pairs"])
def test_labels_are_shown_as_typed(name):
    ax = PLOTS[name](ten("$5-$10", "_<b>$x^$"), None)
    file = io.StringIO()
    with pyplot.rc_context({"svg.fonttype": "none"}):
        ax.figure.savefig(file, format="svg")
    assert "$5-$10" in file.getvalue()
    assert "_&lt;b&gt;$x^$" in file.getvalue()


def test_the_matrix_has_actual_classes_in_rows_and_the_positive_class_first():
    ax = cl.plot.confusion(cl.Confusion(tp=59, fn=5, fp=19, tn=88, positive="z", negative="a"))
    places = {text.get_text(): tuple(map(int, text.get_position())) for text in ax.texts}
    assert [places[count] for count in ("59", "5", "19", "88")] == [(0, 0), (1, 0), (0, 1), (1, 1)]
    assert (ax.get_ylabel(), ax.yaxis_inverted()) == ("actual class", True)
    assert [label.get_text() for label in ax.get_yticklabels()] == ["z", "a"]


def test_cases_has_a_mark_for_each_case():
    ax = cl.plot.cases(cl.Confusion(tp=59, fn=5, fp=0, tn=88))
    assert [len(marks.get_offsets()) for marks in ax.collections] == [59, 5, 0, 88]


def test_pairs_counts_the_squares():
    assert {"right order: 19", "tie: 1", "wrong order: 4"} <= set(texts(cl.plot.pairs(ten())))


def test_costs_marks_the_cheapest_threshold():
    assert cl.plot.costs(ten(), cost_fn=5, cost_fp=1).lines[-1].get_xydata().tolist() == [[0.3, 3]]


def test_course_axes_still_label_bars_by_name():
    ax = cl.plot.axes()
    ax.barh(["first", "second"], [1, 2])
    assert {"first", "second"} <= set(texts(ax))


def test_the_wrong_argument_or_too_much_to_draw_is_refused():
    with pytest.raises(cl.InputError, match="the result of `roc`"):
        cl.plot.roc([0, 1])
    with pytest.raises(cl.InputError, match="room for 5,000"):
        cl.plot.cases(cl.Confusion(tp=10**6, fn=0, fp=0, tn=0))

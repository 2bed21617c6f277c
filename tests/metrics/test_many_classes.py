import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from IPython.lib.pretty import pretty
from sklearn import metrics as sk

import classifierlab as cl

NAMES = list("abcd")
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning", "ignore::RuntimeWarning")


@given(st.lists(st.tuples(st.sampled_from(NAMES), st.sampled_from(NAMES)), max_size=12))
def test_matrix_means_and_kappa_equal_scikit_learns_with_absent_classes(pairs):
    truth, predicted = np.array([*pairs, ("a", "a")]).T
    m = cl.multiclass_confusion(truth, predicted, classes=NAMES)
    assert m.counts.tolist() == sk.confusion_matrix(truth, predicted, labels=NAMES).tolist()
    rest = [[[one.tn, one.fp], [one.fn, one.tp]] for one in map(m.against_rest, NAMES)]
    assert rest == sk.multilabel_confusion_matrix(truth, predicted, labels=NAMES).tolist()
    assert m.kappa == pytest.approx(sk.cohen_kappa_score(truth, predicted), nan_ok=True, abs=1e-12)
    metrics = ["precision", "sensitivity", "f1"]
    for kind in (None, "macro", "micro", "weighted"):
        wanted = sk.precision_recall_fscore_support(truth, predicted, labels=NAMES, average=kind, zero_division=np.nan)
        ours = m.per_class()[metrics].T if kind is None else [m.mean(metric, kind) for metric in metrics]
        np.testing.assert_allclose(ours, wanted[:3])


@given(st.integers(0, 10**6), st.integers(3, 4))
def test_hand_and_till_and_the_class_curves_equal_scikit_learns_with_ties(seed, size):
    random, names = np.random.default_rng(seed), NAMES[:size]
    truth, scores = np.append(names, random.choice(names, 12)), random.multinomial(4, [1 / size] * size, 12 + size) / 4
    shuffled = pd.DataFrame(scores, columns=names).assign(absent=0.0).iloc[:, ::-1]
    wanted = sk.roc_auc_score(truth, scores, multi_class="ovo")
    assert [cl.multiclass_auc(truth, scores), cl.multiclass_auc(truth, shuffled)] == pytest.approx([wanted] * 2)
    curves = cl.class_curves(truth, shuffled)
    assert [curves[name].auc for name in names] == pytest.approx(
        sk.roc_auc_score(truth, scores, multi_class="ovr", average=None)
    )


def test_the_display_names_a_class_that_is_never_predicted_and_keeps_labels_as_text():
    m = cl.multiclass_confusion(["<b>", "<b>", "y", "z"], ["y", "y", "y", "<b>"])
    assert "precision is undefined and is left out of means: 'z'" in pretty(m)
    assert "<b>" not in m._repr_html_() + m.per_class()._repr_html_()
    assert m.mistakes().reset_index().to_numpy().tolist() == [["<b>", "y", 2], ["z", "<b>", 1]]


def test_a_metric_may_go_by_the_name_that_the_lessons_use():
    m = cl.multiclass_confusion(list("aabc"), list("abbc"))
    assert (m.mean("Recall"), m.mean("F1")) == pytest.approx((5 / 6, 7 / 9))


def test_a_categorical_keeps_its_order_and_the_figure_has_actual_classes_in_rows():
    truth = pd.Categorical(["low", "low", "high", "mid"], ["low", "mid", "high"])
    ax = cl.plot.confusion(cl.multiclass_confusion(truth, ["high", "high", "high", "mid"]))
    assert [label.get_text() for label in ax.get_yticklabels()] == ["low", "mid", "high"]
    assert [text.get_position() for text in ax.texts if text.get_text() == "2"] == [(2.5, 0.5)]


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: cl.multiclass_auc(list("abc"), pd.DataFrame(np.eye(3))), "Name one column after each class"),
        (lambda: cl.multiclass_auc(list("abb"), np.eye(3)), "a column for each of the classes"),
        (lambda: cl.multiclass_auc(list("abc"), [0.1, 0.2, 0.3]), "a column for each"),
        (lambda: cl.multiclass_auc(list("abca"), np.eye(3)), "length 4"),
        (lambda: cl.multiclass_auc(list("aaa"), np.eye(3)), "two classes"),
        (lambda: cl.multiclass_confusion(list("abc"), list("abc"), classes=["a", "b"]), "each class once"),
        (lambda: cl.multiclass_confusion(range(2000), range(2000)), "identifiers"),
        (lambda: cl.multiclass_confusion(list("abc"), list("abc")).against_rest("A"), "Did you mean 'a'"),
    ],
)
def test_unclear_input_is_refused(call, message):
    with pytest.raises(cl.InputError, match=message):
        call()

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

import classifierlab as cl

cases = st.lists(st.tuples(st.integers(0, 1), st.integers(0, 10)), min_size=1, max_size=30)


def arrays(pairs):
    truth, tenths = np.array(pairs).T
    return truth, tenths / 10


@given(cases)
def test_the_precision_recall_curve_equals_scikit_learns(pairs):
    truth, scores = arrays([*pairs, (0, 5), (1, 5)])
    curve = cl.precision_recall(truth, scores, positive=1)
    precision, recall, thresholds = sk.precision_recall_curve(truth, scores)
    np.testing.assert_allclose(
        [curve.precision, curve.recall, curve.thresholds], np.flip([precision[:-1], recall[:-1], thresholds], 1)
    )
    assert curve.average_precision == pytest.approx(sk.average_precision_score(truth, scores))


@given(cases, st.sampled_from([0.001, 0.3, 0.9]))
def test_another_prevalence_is_the_same_as_reweighting_the_classes(pairs, share):
    truth, scores = arrays([*pairs, (0, 0), (1, 10)])
    weights = np.where(truth, share / truth.sum(), (1 - share) / (1 - truth).sum())
    moved = cl.precision_recall(truth, scores, positive=1).at_prevalence(share)
    assert moved.average_precision == pytest.approx(sk.average_precision_score(truth, scores, sample_weight=weights))
    values = cl.confusion(truth, scores >= 0.5, positive=1).at_prevalence(share)
    assert [values.npv, values.precision] == pytest.approx(
        sk.precision_score(truth, scores >= 0.5, average=None, sample_weight=weights)
    )


@given(cases, st.integers(1, 7), st.sampled_from(["uniform", "quantile"]))
def test_brier_and_calibration_equal_scikit_learns_even_with_one_class(pairs, bins, strategy):
    truth, chances = arrays(pairs)
    assert cl.brier(truth, chances, positive=1) == pytest.approx(sk.brier_score_loss(truth, chances, pos_label=1))
    table = cl.calibration(truth, chances, positive=1, bins=bins, strategy=strategy)
    wanted = calibration_curve(truth, chances, pos_label=1, n_bins=bins, strategy=strategy)
    np.testing.assert_allclose([table["observed"], table["predicted"]], wanted)
    assert table["cases"].sum() == len(truth)


def test_what_is_no_probability_is_refused():
    with pytest.raises(cl.InputError, match=r"position 1 holds 75\.0"):
        cl.brier([0, 1], [0.2, 75], positive=1)
    with pytest.raises(cl.InputError, match="`positive=`"):
        cl.calibration([0, 1], [0.2, 0.7])
    with pytest.raises(cl.InputError, match="`prevalence`"):
        cl.Confusion(tp=1, fn=1, fp=1, tn=1).at_prevalence(5)


def test_the_area_under_the_drawn_staircase_is_the_average_precision():
    x, y = cl.plot.precision_recall(cl.precision_recall([1, 0, 0, 1], [4, 3, 2, 1], positive=1)).lines[-1].get_data()
    assert np.trapezoid(y, x) == 0.75


def test_the_reliability_diagram_has_a_point_for_each_bin():
    table = cl.calibration([0, 1, 1, 1], [0.1, 0.3, 0.8, 1], positive=1, bins=2)
    np.testing.assert_allclose(cl.plot.reliability(table).lines[-1].get_xydata(), [[0.2, 0.5], [0.9, 1]])

"""Input on which other tools go wrong without a word."""

import numpy as np
import pandas as pd
import pytest

import classifierlab as cl

every_function = pytest.mark.parametrize("function", [cl.confusion, cl.roc, cl.auc])
TRUTH, PREDICTED, SCORES = [1, 1, 1, 0, 0], [1, 1, 0, 1, 0], [0.9, 0.6, 0.3, 0.7, 0.1]


@pytest.mark.parametrize(
    "convert, positive",
    [
        (list, 1),
        (tuple, 1),
        (iter, 1),
        (np.array, 1),
        (lambda v: np.array(v, float), 1),
        (lambda v: np.array(v, bool), True),
        (lambda v: np.array(v)[:, None], 1),
        (lambda v: [[x] for x in v], 1),
        (lambda v: pd.Series(v, index=list("edcba")), 1),
        (lambda v: pd.DataFrame({"y": v}), 1),
        (lambda v: pd.Series(v, dtype="Int64"), 1),
        (lambda v: pd.Series(v, dtype="boolean"), True),
        (lambda v: pd.Categorical(v, categories=[2, 1, 0]), 1),
        (lambda v: np.where(v, "złośliwy", "łagodny"), "złośliwy"),
        (lambda v: pd.Series(np.where(v, "a", "b"), dtype="string"), "a"),
        (lambda v: pd.Series(np.where(v, "a", "b"), dtype="category"), "a"),
    ],
)
def test_any_container_and_any_kind_of_label_gives_the_same_result(convert, positive):
    assert cl.confusion(convert(TRUTH), convert(PREDICTED), positive=positive) == cl.Confusion(tp=2, fn=1, fp=1, tn=1)
    assert cl.auc(convert(TRUTH), SCORES, positive=positive) == 4 / 6


@pytest.mark.parametrize("dtype", ["float32", "Float64", "object", "category"])
def test_any_kind_of_score_gives_the_same_result(dtype):
    assert cl.auc(TRUTH, pd.Series(SCORES, dtype=dtype), positive=1) == 4 / 6


@every_function
def test_the_positive_class_is_never_guessed(function):
    with pytest.raises(cl.InputError, match=r"`positive=`.*'chory', 'zdrowy'"):
        function(["chory", "zdrowy"], ["chory", "zdrowy"])


@every_function
@pytest.mark.parametrize(
    "labels, positive, advice",
    [
        (["chory", "zdrowy"], "Chory ", "Did you mean 'chory'"),
        (["malignant", "benign"], "malignent", "Did you mean 'malignant'"),
        (["złośliwy", "łagodny"], "zlosliwy", "Did you mean 'złośliwy'"),
        (["malignant", "malignant"], "Malignant", "Did you mean 'malignant'"),
        (["malignant", "malignant"], "malignan", "Did you mean 'malignant'"),
        ([0, 1], "1", "Did you mean 1"),
        (["no", "no"], 1, "Choose one"),
        (["cat", "dog"], "fish", "'cat', 'dog'"),
    ],
)
def test_a_positive_class_that_is_not_there_is_refused(function, labels, positive, advice):
    with pytest.raises(cl.InputError, match=advice):
        function(labels, labels, positive=positive)


@pytest.mark.parametrize("only, positive", [("normal", "abnormal"), ("class 0", "class 1"), ("benign", "malignant")])
def test_the_positive_class_may_be_absent_beside_its_opposite(only, positive):
    assert cl.confusion([only] * 2, [only] * 2, positive=positive).tn == 2


@every_function
@pytest.mark.parametrize("twins", [("Tak", "tak "), (1, "1"), ("são", "sa\u0303o")])
def test_one_class_in_two_spellings_is_refused(function, twins):
    with pytest.raises(cl.InputError, match="written in two ways"):
        function([*twins, "nie"], [*twins, "nie"], positive=twins[0])


@pytest.mark.parametrize(
    "truth, predicted",
    [(["a", "b"], [0, 1]), (["a", "a"], [1, 1]), (["a", "b"], ["a", "bb"]), (list("abc"), list("xyz"))],
)
def test_predictions_in_another_coding_are_refused(truth, predicted):
    with pytest.raises(cl.InputError, match="Use the same labels"):
        cl.confusion(truth, predicted, positive="a")


@pytest.mark.parametrize("truth, absent", [(["a", "a"], "the negative class"), (["b", "b"], "'a'")])
def test_a_curve_names_the_absent_class(truth, absent):
    with pytest.raises(cl.InputError, match=f"Add cases of: {absent}"):
        cl.roc(truth, [0.1, 0.2], positive="a")


def test_probabilities_are_not_labels():
    with pytest.raises(cl.InputError, match="Apply a threshold"):
        cl.confusion(TRUTH, SCORES, positive=1)
    with pytest.raises(cl.InputError, match="true classes first"):
        cl.roc(SCORES, TRUTH, positive=1)


@every_function
@pytest.mark.parametrize("convert", [np.array, list, pd.DataFrame])
def test_both_columns_of_predict_proba_are_refused(function, convert):
    with pytest.raises(cl.InputError, match=r"shape \(2, 2\).*predict_proba"):
        function([0, 1], convert([[0.8, 0.2], [0.3, 0.7]]), positive=1)


@every_function
@pytest.mark.parametrize("gap", [np.nan, None, pd.NA])
def test_gaps_are_refused_with_their_count_and_first_position(function, gap):
    with pytest.raises(cl.InputError, match=r"`truth`.*2 of 4, the first at position 1"):
        function(["a", gap, "b", gap], ["a", "a", "b", "b"], positive="a")
    with pytest.raises(cl.InputError, match="1 of 3, the first at position 2"):
        function([0, 1, 1], [0, 1, gap], positive=1)


@every_function
@pytest.mark.parametrize(
    "truth, second, message",
    [
        ([], [], r"empty \(0 cases\)"),
        ([0, 1, 1], [0, 1], "length 3 .* length 2, so from position 2"),
        ("01", "01", "must be a list"),
        ({0, 1}, [0, 1], "must be a list"),
        ([0, 1], 0.5, "must be a list"),
    ],
)
def test_misshapen_input_is_refused(function, truth, second, message):
    with pytest.raises(cl.InputError, match=message):
        function(truth, second, positive=1)


def test_scores_in_text_are_refused():
    with pytest.raises(cl.InputError, match="position 1 holds '0,7'"):
        cl.auc([0, 1], [0.2, "0,7"], positive=1)


@every_function
def test_series_in_different_orders_are_refused(function):
    with pytest.raises(cl.InputError, match="different orders"):
        function(pd.Series(TRUTH), pd.Series(PREDICTED).sort_values(), positive=1)


def test_series_with_unrelated_indexes_are_paired_by_position():
    truth = pd.Series(TRUTH, index=[40, 2, 17, 0, 9])
    assert cl.confusion(truth, pd.Series(PREDICTED), positive=1).tp == 2


@pytest.mark.parametrize("code, word", [("pt", "classe positiva"), ("pl", "pozytywn")])
def test_errors_follow_the_language(code, word):
    cl.set_language(code)
    with pytest.raises(ValueError, match=word):
        cl.confusion([0, 1], [0, 1])

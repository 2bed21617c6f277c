import pytest
from IPython.lib.pretty import pretty

import classifierlab as cl
from classifierlab.exercises.questions import FAMILIES
from classifierlab.exercises.questions.practising import KEY


def test_a_number_repeats_a_question_and_a_fresh_one_shows_its_number():
    assert cl.practice("gini", 3)._repr_html_() == cl.practice("gini", 3)._repr_html_()
    fresh = [pretty(cl.practice("gini")) for _ in range(3)]
    assert len(set(fresh)) > 1
    assert pretty(eval(fresh[0].splitlines()[0].split(" — ")[1])) == fresh[0]


@pytest.mark.parametrize("language", ["en", "pt", "pl"])
@pytest.mark.parametrize("name", FAMILIES)
def test_the_keys_answers_pass_and_each_typical_mistake_is_named(name, language):
    cl.set_language(language)
    question, parts = cl.practice(name, 5), FAMILIES[name].question(KEY, 5).parts
    assert question.check(**{letter: part.text(part.right) for letter, part in parts.items()})
    for letter, part in parts.items():
        assert part.ask in pretty(question)
        assert part.in_full() in pretty(question.solution())
        for wrong, feedback in part.wrong:
            result = question.check(**{letter: part.text(wrong)})
            assert result.outcome == "wrong" and feedback in result.message
    assert "\\" not in pretty(question.solution()) + question.solution()._repr_html_()


@pytest.fixture
def camera():
    """The question, and its sensitivity as worked out from the printed matrix."""
    question = cl.practice("metrics", 1)
    tp, fn = map(int, next(line for line in pretty(question).splitlines() if "actually faulty" in line).split()[-2:])
    return question, tp, tp + fn


def test_a_share_may_be_typed_in_any_usual_way(camera):
    question, tp, n = camera
    for answer in (tp / n, f"{tp}/{n}", f"{tp / n:.0%}", f"{tp / n:.2f}".replace(".", ","), round(100 * tp / n)):
        assert "(b) ✓" in question.check(b=answer).message
    for answer in (tp / n + 0.02, float("nan"), None, "many", (0, 75), [1]):
        assert "(b) ✗" in question.check(b=answer).message


def test_an_answer_within_the_tolerance_is_told_the_exact_one(camera):
    question, tp, n = camera
    assert "(b) ✓ Correct." in question.check(b=tp / n).message
    assert f"(b) ✓ Close enough. The key has {tp / n:.0%}." in question.check(b=round(100 * tp / n) + 1).message


def test_parts_may_be_answered_one_at_a_time(camera):
    question, tp, n = camera
    assert question.check().outcome == question.check(a=..., b=tp / n).outcome == "waiting"
    assert "a=..., b=..., c=..., d=..., e=..." in question.check(0.5).message == question.check(z=1).message


def test_an_option_is_chosen_by_its_letter_or_its_words():
    question, part = cl.practice("verdicts", 2), FAMILIES["verdicts"].question(KEY, 2).parts["a"]
    for answer in ("abcd"[part.right], "ABCD"[part.right], part.options[part.right]):
        assert "(a) ✓" in question.check(a=answer).message
    assert "one letter" in question.check(a="e").message


def test_a_solution_can_be_read_in_a_notebook_that_is_not_trusted(camera):
    question, tp, n = camera
    assert f"TP/(TP + FN) = {tp}/({tp} + {n - tp})" in question.solution()._repr_html_()


def test_an_answer_stays_text():
    assert "<b>" not in cl.practice("roc", 1).check(a="<b>x</b>")._repr_html_()


@pytest.mark.parametrize("name", ["ROC curve", "", None, ["roc"]])
def test_an_unknown_name_lists_the_known_ones(name):
    with pytest.raises(cl.InputError, match=r"'metrics', 'roc', .*'baseline'"):
        cl.practice(name)


@pytest.mark.parametrize("number", [-1, 1.5, "7", True])
def test_a_bad_number_is_refused(number):
    with pytest.raises(cl.InputError, match="whole number"):
        cl.practice("roc", number)

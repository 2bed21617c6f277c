"""The report's opening: what was found, in plain words."""

from classifierlab.language import N_, _, number
from classifierlab.metrics.many_classes import MultiConfusion, multiclass_confusion
from classifierlab.reporting.analysis import Analysis, Decision

ADVICE = {
    "no_skill": N_("Its answers are hardly better than guesses."),
    "underfit": N_("When each case simply gets its likeliest class, another model does better."),
    "overfit": N_("It does clearly better on the cases that it learnt from than on new ones."),
    "no_warning": N_("That is no proof that it is fit for use."),
}


def class_matrix(found: Analysis) -> MultiConfusion:
    return multiclass_confusion(found.truth, found.scores.idxmax(axis=1), classes=list(found.scores.columns))


def _skill(found: Analysis) -> str:
    if found.decision and (curve := found.decision.curves[found.model]).auc_interval().high < 0.5:
        return _("The scores point the wrong way: the AUC is {auc}. Are they those of the other class?").format(
            auc=number(curve.auc, ".2f")
        )
    errors = found.study.table["test_balanced_error"]
    best = str(errors.drop(found.baseline).idxmin())
    gap = found.study.compare(best, found.baseline, balanced=True)
    text = (
        _(
            "Prediction clearly beats guessing. The lowest balanced error was {error} ({model}); guessing gives "
            "{chance}."
        )
        if gap.p_value < 0.05 and gap.difference < 0 and found.study.verdicts[best] != "no_skill"
        else _(
            "Nothing here clearly beats guessing. The lowest balanced error was {error} ({model}); guessing gives "
            "{chance}."
        )
    )
    return text.format(error=number(errors[best], ".0%"), model=best, chance=number(errors[found.baseline], ".0%"))


def _two_classes(decision: Decision) -> list[str]:
    m = decision.tested
    found = _(
        "At the chosen threshold, it found {tp} of the {total} test cases of the class {name} "
        "({share}; 95% interval: {interval})."
    )
    alarms = _("It raised a false alarm for {fp} of the {total} other cases.")
    sentences = [
        found.format(
            name=m.positive,
            tp=m.tp,
            total=m.tp + m.fn,
            share=number(m.sensitivity, ".0%"),
            interval=m.interval("sensitivity")._words(".0%"),
        ),
        alarms.format(fp=m.fp, total=m.fp + m.tn),
    ]
    if m.tp + m.fp:
        sentences[1] += " " + _("Of all its alarms, {share} were true.").format(share=number(m.precision, ".0%"))
    for option, wanted in decision.rule.items():
        if option.startswith("min_") and (metric := getattr(m, option.removeprefix("min_"))) < wanted:
            text = _(
                "On the test cases the requirement was not met: the {metric} was {value}, and {wanted} was asked for."
            )
            sentences.append(
                text.format(metric=metric._name(), value=number(metric, ".1%"), wanted=number(wanted, ".1%"))
            )
    return sentences


def _many_classes(matrix: MultiConfusion) -> str:
    by_class = matrix.per_class()["sensitivity"]
    text = _(
        "Giving each case its likeliest class, it classified {accuracy} of the test cases correctly. "
        "The hardest class was {name}, of which it found {share}."
    )
    return text.format(
        accuracy=number(matrix.accuracy, ".0%"), name=by_class.idxmin(), share=number(by_class.min(), ".0%")
    )


def sentences(found: Analysis) -> list[str]:
    lines = [_skill(found)]
    if found.tree:
        lines.append(
            _("The model examined here, chosen on the validation cases, is: {model}.").format(model=found.model)
        )
    if found.scores.shape[1] > 2:
        lines.append(_many_classes(class_matrix(found)))
    if found.decision:
        lines += _two_classes(found.decision)
    verdict = found.study._verdicts[found.model]
    return [
        *lines,
        _("Over many random splits, its stability verdict is: {verdict}.").format(verdict=verdict.name())
        + " "
        + _(ADVICE[verdict.kind]),
    ]

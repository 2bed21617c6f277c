"""The report's sections, each a list of blocks."""

import math
from typing import Any

from classifierlab import plot
from classifierlab.display import Explanation
from classifierlab.language import _, number
from classifierlab.metrics.class_scores import class_curves, multiclass_auc
from classifierlab.metrics.many_classes import MultiConfusion
from classifierlab.metrics.matrix import Confusion
from classifierlab.metrics.matrix_display import caption
from classifierlab.reporting.analysis import Analysis, Decision
from classifierlab.reporting.page import Heading, Picture, Points
from classifierlab.reporting.summary import class_matrix

MOST_RULES = 20


def _metrics(m: Confusion) -> Explanation:
    meanings = {
        "sensitivity": _("of the positive cases, the share found"),
        "specificity": _("of the negative cases, the share cleared"),
        "precision": _("of the alarms, the share that are true"),
        "npv": _("of the cases cleared, the share really negative"),
        "accuracy": _("of all cases, the share classified correctly"),
        "efficiency": _("the mean of sensitivity and specificity"),
    }
    rows = [
        [
            getattr(m, name)._name(),
            meaning,
            getattr(m, name)._value(),
            "—" if name == "efficiency" else m.interval(name)._words(".1%"),
        ]
        for name, meaning in meanings.items()
    ]
    return Explanation("", [_("metric"), _("meaning"), _("value"), _("95% interval")], rows, align="llrr")


def _by_class(matrix: MultiConfusion) -> Explanation:
    def with_interval(m: Confusion, metric: str) -> str:
        value = getattr(m, metric)
        return str(value._value()) + ("" if math.isnan(value) else f" ({m.interval(metric)._words('.0%')})")

    metrics = ["sensitivity", "precision"]
    rows = [
        [str(name), *(with_interval(matrix.against_rest(name), metric) for metric in metrics)]
        for name in matrix.classes
    ]
    for kind, name in {"macro": _("macro mean"), "weighted": _("weighted mean"), "micro": _("micro mean")}.items():
        rows.append([name, *(number(matrix.mean(metric, kind), ".1%") for metric in metrics)])
    return Explanation(
        matrix._summary(), [_("class"), _("sensitivity"), _("precision")], rows, _("In brackets: 95% intervals.")
    )


def confusion(found: Analysis) -> list[Any]:
    alt = _("The confusion matrix of the test cases.")
    blocks: list[Any] = [Heading(_("1. Whom does it get wrong?"))]
    if found.scores.shape[1] > 2:
        matrix = class_matrix(found)
        side = min(3.2 + 0.25 * len(matrix.classes), 8)
        blocks += [Picture(lambda ax: plot.confusion(matrix, ax), alt, (side, side)), _by_class(matrix)]
    if found.decision:
        m = found.decision.tested
        blocks += [Explanation(caption(m)), Picture(lambda ax: plot.confusion(m, ax), alt, (3.3, 3.3)), _metrics(m)]
    return blocks


def _rule(decision: Decision) -> str:
    rule = decision.rule
    if "cost_fn" in rule:
        text = _("It has the lowest total cost when a miss costs {miss} and a false alarm costs {alarm}.")
        return text.format(miss=number(rule["cost_fn"]), alarm=number(rule["cost_fp"]))
    if "min_sensitivity" in rule:
        return _("It gives the fewest false alarms at a sensitivity of at least {share}.").format(
            share=number(rule["min_sensitivity"], ".1%")
        )
    if "min_specificity" in rule:
        return _("It gives the fewest misses at a specificity of at least {share}.").format(
            share=number(rule["min_specificity"], ".1%")
        )
    return _("No requirement or costs were stated, so it has the highest efficiency. State yours for a better choice.")


def _threshold(found: Analysis, decision: Decision) -> list[Any]:
    areas = [
        [name, number(curve.auc, ".3f"), curve.auc_interval()._words(".3f")] for name, curve in decision.curves.items()
    ]
    meaning = _(
        "The AUC is the chance that a positive test case scores higher than a negative one. Near 1 its "
        "interval is too narrow."
    )
    chosen = _("The threshold, {threshold}, was chosen on the validation cases, and the test cases had no say.")
    return [
        Picture(
            lambda ax: plot.roc(decision.curves, ax, mark=decision.tested),
            _("ROC curves of the test cases, with the chosen threshold marked."),
            (4.8, 4.5),
        ),
        Explanation(meaning, [_("model"), "AUC", _("95% interval")], areas),
        Explanation(chosen.format(threshold=number(decision.chosen._short_threshold)) + " " + _rule(decision)),
        Explanation(_("These were some of the other choices on the validation cases.")),
        decision.validation.trade_off(),
    ]


def curves(found: Analysis) -> list[Any]:
    blocks: list[Any] = [Heading(_("2. What could another threshold give?"))]
    if found.scores.shape[1] > 2:
        by_class, area = (
            class_curves(found.truth, found.scores),
            number(multiclass_auc(found.truth, found.scores), ".3f"),
        )
        blocks.append(
            Picture(lambda ax: plot.roc(by_class, ax), _("A ROC curve for each class against the rest."), (5.4, 5.2))
        )
        blocks.append(Explanation(_("Hand and Till's AUC, over all pairs of classes, is {auc}.").format(auc=area)))
    return blocks + (_threshold(found, found.decision) if found.decision else [])


def stability(found: Analysis) -> list[Any]:
    how = (
        _(
            "Each method was trained afresh on many random splits, 70% to 30%. Here each case gets its likeliest "
            "class, with no threshold."
        )
        if found.tree
        else _("On many random splits, the threshold was chosen on 70% of the cases and tested on the other 30%.")
    )
    size, alt = (7.5, 1.3 + 0.6 * len(found.study.verdicts)), _("Each run's training and test error, for each model.")
    picture = Picture(lambda ax: plot.stability(found.study, ax, balanced=True), alt, size)
    return [Heading(_("3. Would it happen again?")), Explanation(how), picture, found.study]


def tree(found: Analysis) -> list[Any]:
    if not (model := found.tree):
        return []
    text = _(
        "Leaves: {leaves}. It was grown on the training cases and pruned on the validation cases. Other cases "
        "could give another tree."
    )
    picture = Picture(lambda ax: plot.tree(model, ax), _("The pruned tree."))
    rules = [model.rules()] if model.get_n_leaves() <= MOST_RULES else []
    return [Heading(_("The pruned tree")), Explanation(text.format(leaves=model.get_n_leaves())), picture, *rules]


def limits(found: Analysis) -> list[Any]:
    split = _("The cases were dealt at random, class by class. Training: {0}. Validation: {1}. Test: {2}.").format(
        *found.sizes
    )
    points = [
        _("Each row is taken to be a separate case. If one person has several rows, the figures are too good."),
        _("A column that becomes known only after the class cannot always be detected. Check each one yourself."),
        _("Precision and accuracy hold only where the classes are as common as in this table."),
    ]
    return [Heading(_("What this report cannot tell you")), Points(points), Heading(_("The data")), Explanation(split)]

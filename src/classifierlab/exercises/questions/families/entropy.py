"""Lesson 03: entropy, information gain and gain ratio of an identity test."""

from collections.abc import Sequence

from classifierlab.exercises.questions.blocks import Block, Grid, digits, frac, step, words
from classifierlab.exercises.questions.dice import Dice
from classifierlab.exercises.questions.exact import entropy, gini, ln, mean, require, share
from classifierlab.exercises.questions.families import feedback
from classifierlab.exercises.questions.family import Draft
from classifierlab.exercises.questions.parts import DECIMAL, calculation
from classifierlab.language import _


def _terms(counts: Sequence[int]) -> str:
    size = sum(counts)
    return " + ".join(rf"{frac(count, size)} \log_2 {frac(size, count)}" for count in counts if count)


def draw(dice: Dice) -> Draft:
    branches = [(dice.between(0, 6), dice.between(0, 7)) for _value in range(3)]
    sizes = [sum(branch) for branch in branches]
    node, n = [sum(column) for column in zip(*branches, strict=True)], sum(sizes)
    require(min(sizes) >= 3 and 12 <= n <= 24 and min(node) >= 4 and node[0] != node[1])
    own, entropies, of_sizes = entropy(node), [entropy(branch) for branch in branches], entropy(sizes)
    given = share(sum(size * bits for size, bits in zip(sizes, entropies, strict=True)), n)
    gain = own - given
    require(gain > share(1, 20))
    names = [_("bus"), _("tram"), _("bicycle")]
    setting: list[Block] = [
        _(
            "A student noted how she travelled to class and whether she was late. A node holds all these days, "
            "and the identity test on the means of transport gives it three branches. Work in bits."
        ),
        Grid(
            [_("transport"), _("days late"), _("days on time")],
            [[name, *branch] for name, branch in zip(names, branches, strict=True)],
        ),
    ]
    each = [
        step(f"H({words(name)})", _terms(branch), value=bits)
        for name, branch, bits in zip(names, branches, entropies, strict=True)
    ]
    weighted = [rf"{frac(size, n)} \cdot {digits(bits)}" for size, bits in zip(sizes, entropies, strict=True)]
    natural = _("You used the natural logarithm. Bits need base 2: divide by ln 2.")
    parts = [
        calculation(
            _("What is the entropy of the node?"),
            DECIMAL,
            own,
            [_("Add up each class over the whole table.")],
            f"H = {_terms(node)}",
            [
                (own * ln(2), natural),
                (own * ln(2) / ln(10), _("You used the logarithm to base 10. Bits need base 2: divide by log 2.")),
                (gini(node), _("That is the Gini index, not the entropy.")),
            ],
        ),
        calculation(
            _("What is the entropy given the test?"),
            DECIMAL,
            given,
            [_("Find the impurity of each branch, and weigh it by the branch's share of the cases."), *each],
            " + ".join(weighted),
            [(mean(entropies), _(feedback.UNWEIGHTED)), (given * ln(2), natural)],
        ),
        calculation(
            _("What is the information gain?"),
            DECIMAL,
            gain,
            [_("The gain is the impurity that the test removes.")],
            f"{digits(own)} - {digits(given)}",
            [
                (given, _(feedback.NOT_THE_GAIN)),
                (own - mean(entropies), _(feedback.UNWEIGHTED)),
                (gain * ln(2), natural),
            ],
        ),
        calculation(
            _("What is the gain ratio?"),
            DECIMAL,
            gain / of_sizes,
            [_("Divide the gain by the entropy of the branches' sizes."), step(_terms(sizes), value=of_sizes)],
            frac(digits(gain), digits(of_sizes)),
            [
                (gain / own, _("You divided by the entropy of the classes. Divide by that of the branches' sizes.")),
                (gain / 3, _("You divided by the number of branches. Divide by the entropy of their sizes.")),
            ],
        ),
    ]
    return Draft(branches, setting, parts)

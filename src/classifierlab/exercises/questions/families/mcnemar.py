"""Lesson 06: McNemar's exact test."""

from math import comb

from classifierlab.exercises.questions.blocks import Block, Formula, Grid, digits, frac
from classifierlab.exercises.questions.dice import Dice
from classifierlab.exercises.questions.exact import require, share
from classifierlab.exercises.questions.family import Draft
from classifierlab.exercises.questions.parts import DECIMAL, WHOLE, Calculation, Selection, calculation
from classifierlab.language import _


def draw(dice: Dice) -> Draft:
    disputed = dice.between(6, 15)
    fewer = dice.between(0, 3)
    only_x, only_y = dice.sample([fewer, disputed - fewer], 2)
    n, neither = 10 * dice.between(8, 20), dice.between(3, 15)
    both = n - disputed - neither
    ways = [comb(disputed, wins) for wins in range(fewer + 1)]
    p = share(2 * sum(ways), 2**disputed)
    require(share(1, 100) < p < share(3, 10) and abs(p - share(1, 20)) > share(1, 200))
    significant = p < share(1, 20)
    setting: list[Block] = [
        _("Two models, X and Y, read the postcodes on the same envelopes. The table counts the envelopes."),
        Grid(
            ["", _("Y is right"), _("Y is wrong")],
            [[_("X is right"), both, only_x], [_("X is wrong"), only_y, neither]],
        ),
    ]
    slips = [(p / 2, _("That is one side only. A result as lopsided the other way counts too, so double it."))]
    if fewer:
        slips.append(
            (share(2 * ways[-1], 2**disputed), _("Add the results that are even more lopsided than this one."))
        )
    binomials = " + ".join(rf"\binom{{{disputed}}}{{{wins}}}" for wins in range(fewer + 1))
    in_symbols, in_numbers = frac(binomials, f"2^{{{disputed}}}"), frac(" + ".join(map(str, ways)), 2**disputed)
    agreed = _("A case that both models get right, or both get wrong, favours neither.")
    rule = _("A difference is significant when the p-value is below 0.05.")
    conclusions = [
        (_("the model with fewer mistakes is significantly better"), rule),
        (_("these data do not show a difference, though there may be one"), rule),
        (_("the models have been shown to be equally good"), _("No p-value can show that there is no difference.")),
        (
            _("the p-value is the chance that the models are equally good"),
            _("The p-value is calculated by assuming that the models are equally good."),
        ),
    ]
    order = dice.sample(range(4), 4)
    parts: list[Calculation | Selection] = [
        calculation(
            _("How many envelopes tell us anything about which model is better?"),
            WHOLE,
            disputed,
            [_("Only those that one model gets right and the other gets wrong.")],
            f"{only_x} + {only_y}",
            [(n, agreed), (disputed + neither, agreed)],
        ),
        calculation(
            _("What is the two-sided p-value of McNemar's exact test?"),
            DECIMAL,
            p,
            [
                _(
                    "If the models are equally good, each disagreement is the toss of a fair coin. "
                    "Count the ways of getting a result at least this lopsided, and double that."
                )
            ],
            rf"p = 2 \cdot {in_symbols} = 2 \cdot {in_numbers}",
            slips,
        ),
        Selection(
            _("Which of these statements is right, at the usual significance level of 0.05?"),
            [conclusions[place][0] for place in order],
            order.index(0 if significant else 1),
            [rule, Formula(f"{digits(p, 3)} {'<' if significant else '>'} 0.05")],
            [conclusions[place][1] for place in order],
        ),
    ]
    return Draft((both, only_x, only_y, neither), setting, parts)

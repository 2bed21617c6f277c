"""The contents page: a trial of the checker."""

from classifierlab.exercises.kinds import Exercise, Number
from classifierlab.language import N_

EXERCISES: dict[str, Exercise] = {
    "00/try": Number(
        right=3 / 4,
        why=N_("You are ready for lesson 01."),
        mistakes=[(1 / 4, N_("That is the share of cases that it gets wrong."))],
        hints=[N_("A share is a part divided by the whole."), N_("Divide 3 by 4.")],
    ),
}

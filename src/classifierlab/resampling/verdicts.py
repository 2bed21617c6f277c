"""The course's rule for reading a stability table. It works on mean balanced errors."""

from dataclasses import dataclass

from classifierlab.language import N_, _, number

NAMES = {
    "no_skill": N_("no skill"),
    "underfit": N_("underfit"),
    "overfit": N_("overfit"),
    "no_warning": N_("no warning"),
}
NEAR = 0.01  # this close to a limit, another seed could change the verdict
ROUNDING = 1e-9


@dataclass(frozen=True)
class Verdict:
    kind: str
    borderline: bool
    train: float
    test: float
    best_test: float
    chance: float
    margin: float

    def name(self) -> str:
        name = _(NAMES[self.kind])
        return _("{verdict} (borderline)").format(verdict=name) if self.borderline else name

    def reason(self) -> str:
        sentence = {
            "no_skill": _("Its test error, {test}, is hardly better than the {chance} of guessing."),
            "underfit": _(
                "Even its training error, {train}, is over {margin} points above the best test error, {best_test}."
            ),
            "overfit": _("Its test error, {test}, is over {margin} points above its training error, {train}."),
            "no_warning": _("Its errors, {train} in training and {test} in test, pass all three checks."),
        }[self.kind]
        errors = {name: number(getattr(self, name), ".1%") for name in ("train", "test", "best_test", "chance")}
        return sentence.format(margin=number(100 * self.margin), **errors)


def judge(train: float, test: float, best_test: float, n_classes: int, margin: float) -> Verdict:
    """The first limit that is passed decides."""
    chance = 1 - 1 / n_classes
    excesses = {
        "no_skill": test - 0.9 * chance + 2 * ROUNDING,  # reaching this limit is enough
        "underfit": train - best_test - margin,
        "overfit": test - train - margin,
    }
    borderline = False
    for kind, excess in excesses.items():
        borderline |= abs(excess) <= NEAR + ROUNDING
        if excess > ROUNDING:
            return Verdict(kind, borderline, train, test, best_test, chance, margin)
    return Verdict("no_warning", borderline, train, test, best_test, chance, margin)

"""The kinds of exercise. Each knows how to read an answer and when two answers are the same."""

import copy
import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from classifierlab.exercises.answers import Unanswered, Unreadable, as_letter, as_number
from classifierlab.language import N_, _

MOST_SHOWN = 13  # values of one list, in a message
PERCENTAGE = N_('Is that a percentage? Then write it in quotes with the sign, as in "75%", or divide it by 100.')


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """`mistakes` pairs each usual wrong answer with its feedback. `why` is shown with the right answer."""

    right: Any
    also_right: Sequence[Any] = ()
    why: str
    mistakes: Sequence[tuple[Any, str]]
    hints: Sequence[str]

    def read(self, answer: Any) -> Any:
        """The answer in a form that `same` can compare."""
        raise NotImplementedError

    def same(self, given: Any, wanted: Any) -> bool:
        return bool(given == wanted)

    def symptom(self, given: Any) -> str:
        """What can be said of a wrong answer that is none of the usual mistakes."""
        return ""


@dataclass(frozen=True, kw_only=True)
class Number(Exercise):
    """By default, an answer rounded to two decimal places is close enough."""

    tolerance: float = 0.0051

    def read(self, answer: Any) -> float:
        return as_number(answer)

    def same(self, given: float, wanted: float) -> bool:
        return abs(given - wanted) <= self.tolerance

    def symptom(self, given: float) -> str:
        if given > 1 >= self.right and self.same(given / 100, self.right):
            return _(PERCENTAGE)
        if self.right >= 1000 and self.same(given * 1000, self.right):
            return _("Write the number with no separator between the thousands.")
        if self.tolerance < 0.01 and abs(given - self.right) <= 2 * self.tolerance:
            return _("That is close. Keep more digits, and round only at the end.")
        return ""


@dataclass(frozen=True, kw_only=True)
class Numbers(Exercise):
    """Several numbers, given to `check` by name."""

    tolerance: float = 0.0051

    def read(self, answer: Any) -> dict[str, float]:
        if not isinstance(answer, Mapping) or set(answer) != set(self.right):
            names = ", ".join(f"{name}=..." for name in self.right)
            raise Unreadable(_("This exercise takes its answers by name: {names}.").format(names=names))
        return {name: as_number(value) for name, value in answer.items()}

    def _differing(self, given: Mapping[str, float], wanted: Mapping[str, float]) -> list[str]:
        return [name for name in wanted if not abs(given[name] - wanted[name]) <= self.tolerance]

    def same(self, given: Mapping[str, float], wanted: Mapping[str, float]) -> bool:
        return not self._differing(given, wanted)

    def symptom(self, given: Mapping[str, float]) -> str:
        if self.same({name: value / 100 for name, value in given.items()}, self.right):
            return _(PERCENTAGE)
        return _("Look again at: {names}.").format(names=", ".join(self._differing(given, self.right)))


@dataclass(frozen=True, kw_only=True)
class Choice(Exercise):
    """One of several lettered options, each wrong one with its own feedback."""

    def read(self, answer: Any) -> str:
        return as_letter(answer, "".join(sorted([self.right, *(letter for letter, _words in self.mistakes)])))


@dataclass(frozen=True, kw_only=True)
class Function(Exercise):
    """A function, judged by what it returns for each tuple of arguments in `trials`."""

    parameters: str  # their names, for messages: "ill, alarm"
    trials: Sequence[tuple[Any, ...]]

    def read(self, answer: Any) -> list[Any]:
        if answer is ...:
            raise Unanswered
        if not callable(answer):
            raise Unreadable(_("Pass the function itself: its name, with no brackets after it."))
        return [self._result(answer, arguments) for arguments in self.trials]

    def _named(self, arguments: tuple[Any, ...]) -> str:
        named = zip(self.parameters.split(", "), arguments, strict=True)
        return ", ".join(f"`{name} = {_code(value)}`" for name, value in named)

    def _result(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        try:
            with np.errstate(all="ignore"):
                result = function(*copy.deepcopy(arguments))
        except RecursionError:
            raise Unreadable(
                _("Your function never stops calling itself. Each call must get a smaller problem.")
            ) from None
        except Exception as error:
            if re.search(r"'ellipsis'|ellipsis object", str(error)):
                raise Unanswered from None
            if "truth value of" in str(error):
                raise Unreadable(
                    _("Arrays cannot be joined with `and` or `or`. Use `&` or `|`, with each comparison in brackets.")
                ) from None
            words = _("Called with {arguments}, your function stopped with an error: {error}")
            raise Unreadable(
                words.format(arguments=self._named(arguments), error=f"{type(error).__name__}: {error}")
            ) from None
        if result is ... or (isinstance(result, tuple) and any(part is ... for part in result)):
            raise Unanswered
        if result is None:
            raise Unreadable(_("Your function returns nothing. Is a `return` missing?"))
        return result

    def same(self, given: list[Any], wanted: list[Any]) -> bool:
        return all(map(_close, given, wanted))

    def symptom(self, given: list[Any]) -> str:
        if all(_close(result, given[0]) for result in given):
            return _("Your function gives {got} whatever it is called with. Is that what you meant?").format(
                got=_code(given[0])
            )
        trials = zip(self.trials, given, self.read(self.right), strict=True)
        arguments, got, wanted = next(trial for trial in trials if not _close(trial[1], trial[2]))
        return _("Called with {arguments}, your function gives {got}, and it should give {wanted}.").format(
            arguments=self._named(arguments), got=_code(got), wanted=_code(wanted)
        )


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def _close(got: Any, wanted: Any) -> bool:
    got, wanted = _plain(got), _plain(wanted)
    if isinstance(wanted, list | tuple):
        return isinstance(got, list | tuple) and len(got) == len(wanted) and all(map(_close, got, wanted))
    if isinstance(wanted, int | float) and isinstance(got, int | float):
        return math.isclose(got, wanted, abs_tol=1e-6) or (math.isnan(got) and math.isnan(wanted))
    if isinstance(wanted, dict):
        return (
            isinstance(got, dict) and got.keys() == wanted.keys() and all(_close(got[key], wanted[key]) for key in got)
        )
    return isinstance(got, str | int | float) and got == wanted


def _code(value: Any) -> str:
    """A value as Python code, without NumPy's wrappers and long tails of digits."""
    if isinstance(value, np.ndarray) and value.size > MOST_SHOWN and value.ndim > 1:
        return "[[…]]"
    value = _plain(value)
    if isinstance(value, pd.DataFrame):
        return repr(value.to_dict("list"))
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_code(key)}: {_code(part)}" for key, part in value.items()) + "}"
    if isinstance(value, list | tuple):
        parts = ", ".join(map(_code, value[:MOST_SHOWN])) + ", …" * (len(value) > MOST_SHOWN)
        return f"[{parts}]" if isinstance(value, list) else f"({parts})"
    return f"{value:.4g}" if isinstance(value, float) else repr(value)

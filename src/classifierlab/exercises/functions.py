"""Exercises that are answered with a function."""

import copy
import dis
import math
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from types import CodeType
from typing import Any

import numpy as np
import pandas as pd

from classifierlab.exercises.marking import Exercise, Unanswered, Unreadable
from classifierlab.language import _, current

MOST_SHOWN = 13  # values of one list, in a message


def _has_dots(code: CodeType | None) -> bool:
    constants = code.co_consts if code else ()
    return any(each is ... or (isinstance(each, CodeType) and _has_dots(each)) for each in constants)


def _failed_in_a_condition(error: Exception, function: Any) -> bool:
    """Whether the student's own code was at an `and`, `or`, `not` or `if`."""
    place, own = error.__traceback__, getattr(getattr(function, "__code__", None), "co_filename", None)
    operation = ""
    while place:
        if (code := place.tb_frame.f_code).co_filename == own:
            operation = next(each.opname for each in dis.get_instructions(code) if each.offset >= place.tb_lasti)
        place = place.tb_next
    return "JUMP" in operation or operation in ("TO_BOOL", "UNARY_NOT")


@dataclass(frozen=True, kw_only=True)
class Function(Exercise):
    """A function, judged by what it returns. `right` and the mistakes are functions too.

    Args:
        parameters: their names, for messages: "ill, alarm"
        trials: tuples of arguments, small enough to be shown to a student who gets one wrong
        draw: makes one more tuple from a NumPy generator, so that no wrong function passes by luck
        draws: how many to draw
    """

    parameters: str
    trials: Sequence[tuple[Any, ...]] = ()
    draw: Callable[[np.random.Generator], tuple[Any, ...]] | None = None
    draws: int = 30

    @cached_property
    def _trials(self) -> list[tuple[Any, ...]]:
        drawn = _drawn(self.draw, self.draws, current()) if self.draw else []
        return [*self.trials, *drawn]

    def _named(self, arguments: tuple[Any, ...]) -> str:
        named = zip(self.parameters.split(", "), arguments, strict=True)
        return ", ".join(f"`{name} = {_code(value)}`" for name, value in named)

    def _why_it_failed(self, error: Exception, function: Any, arguments: tuple[Any, ...]) -> str:
        if isinstance(error, RecursionError):
            return _("Your function never stops calling itself. Each call must get a smaller problem.")
        if "truth value of" not in str(error):
            words = _("Called with {arguments}, your function stopped with an error: {error}")
            return words.format(
                arguments=self._named(arguments), error=traceback.format_exception_only(error)[0].strip()
            )
        if _failed_in_a_condition(error, function):
            return _(
                "`and`, `or`, `not` and `if` take one value, and got a whole array. To combine arrays, use `&`, `|` "
                "and `~`, with each comparison in brackets."
            )
        return _("Your function has a whole array where one number is needed. Is a sum or a mean missing?")

    def _result(self, function: Any, arguments: tuple[Any, ...]) -> Any:
        try:
            result = _called(function, arguments)
        except Exception as error:
            raise Unreadable(self._why_it_failed(error, function, arguments)) from None
        if result is None:
            raise Unreadable(_("Your function returns nothing. Is a `return` missing?"))
        return result

    def _read(self, answer: Any) -> list[Any]:
        if answer is ...:
            raise Unanswered
        if not callable(answer):
            raise Unreadable(_("Pass the function itself: its name, with no brackets after it."))
        if not _has_dots(getattr(answer, "__code__", None)):
            return [self._result(answer, arguments) for arguments in self._trials]
        with suppress(Unreadable):  # three dots are also a way to index an array
            if self._matches(results := [self._result(answer, arguments) for arguments in self._trials], self.right):
                return results
        raise Unanswered

    def _matches(self, given: list[Any], wanted: Any) -> bool:
        """A function that rounds its results, always to the same places, is still that function."""
        places: list[int | None] = [None, 2, 3, 4, 5]
        for got, arguments in zip(given, self._trials, strict=True):
            try:
                result = _called(wanted, arguments)
            except (ValueError, IndexError, ZeroDivisionError):  # a usual mistake may fail on some trials
                return False
            if not (places := [each for each in places if _close(got, result, each)]):
                return False
        return True

    def _symptom(self, given: list[Any]) -> str:
        if len(given) > 1 and all(_close(result, given[0]) for result in given):
            words = _("Your function gives {got} whatever it is called with. Is that what you meant?")
            return words.format(got=_code(given[0]))
        trials = (
            (arguments, got, _called(self.right, arguments)) for arguments, got in zip(self._trials, given, strict=True)
        )
        arguments, got, wanted = next(trial for trial in trials if not _close(trial[1], trial[2]))
        digits = 4 if _code(got) != _code(wanted) else 9
        words = _("Called with {arguments}, your function gives {got}, and it should give {wanted}.")
        return words.format(arguments=self._named(arguments), got=_code(got, digits), wanted=_code(wanted, digits))


@cache
def _drawn(draw: Callable[[np.random.Generator], Any], count: int, _language: object) -> list[Any]:
    """They are the same at every check, unless the language changes the names in them."""
    return [draw(np.random.default_rng(seed)) for seed in range(count)]


def _called(function: Any, arguments: tuple[Any, ...]) -> Any:
    with np.errstate(all="ignore"):
        return function(*copy.deepcopy(arguments))


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def _close(got: Any, wanted: Any, places: int | None = None) -> bool:
    got, wanted = _plain(got), _plain(wanted)
    if isinstance(wanted, list | tuple):
        return (
            isinstance(got, list | tuple)
            and len(got) == len(wanted)
            and all(map(_close, got, wanted, [places] * len(got)))
        )
    if isinstance(wanted, int | float) and isinstance(got, int | float):
        if places is not None:
            return round(got, places) == got and abs(got - wanted) <= 0.5001 * 10.0**-places
        return math.isclose(got, wanted, abs_tol=1e-6) or (math.isnan(got) and math.isnan(wanted))
    if isinstance(wanted, dict):
        return (
            isinstance(got, dict) and got.keys() == wanted.keys() and all(_close(got[key], wanted[key]) for key in got)
        )
    return isinstance(got, str | int | float) and got == wanted


def _code(value: Any, digits: int = 4) -> str:
    """A value as Python code, without NumPy's wrappers and long tails of digits."""
    if isinstance(value, np.ndarray) and value.size > MOST_SHOWN and value.ndim > 1:
        return "[[…]]"
    value = _plain(value)
    if isinstance(value, pd.DataFrame):
        return _code(value.to_dict("list"))
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_code(key)}: {_code(part)}" for key, part in value.items()) + "}"
    if isinstance(value, list | tuple):
        parts = ", ".join(_code(part, digits) for part in value[:MOST_SHOWN]) + ", …" * (len(value) > MOST_SHOWN)
        return f"[{parts}]" if isinstance(value, list) else f"({parts})"
    return f"{value:.{digits}g}" if isinstance(value, float) else repr(value)

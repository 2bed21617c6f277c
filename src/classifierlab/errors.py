"""The one error that users are meant to see."""

from collections.abc import Iterable


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the fix, in the current language."""


def quoted(value: object) -> str:
    """A value as one would type it in Python, so that stray spaces, and "1" against 1, can be seen."""
    text = repr(str(value)) if isinstance(value, str) else str(value)
    return text if len(text) <= 60 else text[:57] + "…"


def listed(values: Iterable[object], most: int = 10) -> str:
    """The first few values, for a message."""
    values = list(values)
    return ", ".join(map(quoted, values[:most])) + (", …" if len(values) > most else "")

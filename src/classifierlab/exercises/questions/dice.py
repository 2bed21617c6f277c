"""Random numbers that no release of Python or NumPy can change."""

import hashlib
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import count
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    """Throw number i is the SHA-256 of the key's own SHA-256 followed by "/family/variant/i"."""

    def __init__(self, key: str, family: str, variant: int) -> None:
        # Keyboards differ in whether "ó" is one character or two.
        secret = hashlib.sha256(unicodedata.normalize("NFC", key).encode("utf-8", "surrogatepass")).digest()
        self._seed = secret + f"/{family}/{variant}/".encode()
        self._throws = count()

    def between(self, low: int, high: int) -> int:
        """A whole number, both ends included. With 256 bits to divide, the remainder has no bias to speak of."""
        throw = hashlib.sha256(self._seed + str(next(self._throws)).encode()).digest()
        return low + int.from_bytes(throw, "big") % (high - low + 1)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.between(0, len(items) - 1)]

    def sample(self, items: Iterable[Item], size: int) -> list[Item]:
        """Items from different places, in random order."""
        left = list(items)
        return [left.pop(self.between(0, len(left) - 1)) for _place in range(size)]

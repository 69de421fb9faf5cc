"""Luck that anybody can check afterwards. `docs/developers/records.md` specifies it."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")

SEED_BYTES = 32
_DIGESTS = 2**256


def commitment(seed: bytes) -> str:
    """What is public from the start of a match, and binds the site to its seed."""
    return sha256(seed).hexdigest()


class Chance:
    """The draws of one step of one match.

    Not `random`, whose output may change from one Python version to the next.
    """

    def __init__(self, seed: bytes, step: int) -> None:
        self._prefix = seed + step.to_bytes(8, "big")
        self._counter = 0

    def below(self, limit: int) -> int:
        # The digests past the last whole multiple of `limit` would favour small numbers.
        fair = _DIGESTS - _DIGESTS % limit
        while True:
            digest = sha256(self._prefix + self._counter.to_bytes(8, "big")).digest()
            self._counter += 1
            if (number := int.from_bytes(digest, "big")) < fair:
                return number % limit

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> tuple[T, ...]:
        deck = list(items)
        for last in range(len(deck) - 1, 0, -1):
            other = self.below(last + 1)
            deck[last], deck[other] = deck[other], deck[last]
        return tuple(deck)

"""Sends a page only the parts of its table that changed, and of those only the tags that are new.

A part is cut before each "<". In an edit, `<=START-END>` stands for those pieces of what the page remembers.
`static/site/parts.js` is the other end.
"""

import struct
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from games.display.table import Parts

_OFFERS_MOVES = 'name="move"'
_SHORTEST_COPY = len("<=100-101>")
_SHORTEST_EDITED = 200
_HASH = 8  # bytes


class Remembered(NamedTuple):
    """What a page has of one part. Only the pieces' hashes are kept here, which takes less memory."""

    latest: bytes = b""
    offers_moves: bool = False
    # Most buttons of a board change with the turn, so its last form of the other kind is kept too.
    other: bytes = b""
    digest: int | None = None


class Editor:
    """Follows what one page has been sent."""

    def __init__(self) -> None:
        self._remembered: dict[str, Remembered] = {}

    @property
    def has_begun(self) -> bool:
        return bool(self._remembered)

    def lines(self, parts: Parts) -> Iterator[str]:
        for name, html in parts.items():
            remembered = self._remembered.get(name, _NOTHING)
            if remembered.digest == hash(html):
                continue
            if len(html) < _SHORTEST_EDITED:
                self._remembered[name] = _shared(Remembered(digest=hash(html)))
            else:
                html, self._remembered[name] = _edit(remembered, html)
            yield f"{name} {html}"


_NOTHING = Remembered()


@lru_cache(maxsize=2048)
def _shared(remembered: Remembered) -> Remembered:
    """Pages that have the same part keep one copy of it between them."""
    return remembered


# Those who see the same are sent the same, so each edit is worked out once.
@lru_cache(maxsize=256)
def _edit(old: Remembered, html: str) -> tuple[str, Remembered]:
    pieces, offers_moves = html.split("<"), _OFFERS_MOVES in html
    hashes = struct.pack(f"{len(pieces)}q", *map(hash, pieces))
    other = old.other if offers_moves == old.offers_moves else old.latest
    edit = "".join(_runs(pieces, hashes, old.latest + old.other))
    return edit, _shared(Remembered(hashes, offers_moves, other, hash(html)))


def _runs(pieces: Sequence[str], new: bytes, old: bytes) -> Iterator[str]:
    """The first piece has no "<" before it, so it is always sent, and never copied."""
    new_hashes, old_hashes = memoryview(new).cast("q"), memoryview(old).cast("q")
    yield pieces[0]
    at = start = 1
    while at < len(pieces):
        wanted = new[at * _HASH : (at + 1) * _HASH]
        # A piece that the page has twice most likely goes on from where the last run ended.
        found = start if old.startswith(wanted, start * _HASH) else old.find(wanted) // _HASH
        length = 0 if found < 0 else _common_length(new_hashes[at:], old_hashes[found:])
        if length > 1 or (length and len(pieces[at]) > _SHORTEST_COPY):
            yield f"<={found}-{found + length}>"
            at, start = at + length, found + length
        else:
            yield f"<{pieces[at]}"
            at, start = at + 1, start + 1


def _common_length(one: Sequence[int], other: Sequence[int]) -> int:
    differences = compress(count(), map(ne, one, other))
    return next(differences, min(len(one), len(other)))

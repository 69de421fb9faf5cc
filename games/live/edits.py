"""Sends a page only the parts of its table that changed, and of those only the tags that are new.

A part is cut before each "<". In an edit, `<=START-END>` stands for those pieces of what the page remembers.
`static/site/parts.js` is the other end.
"""

import struct
from collections.abc import Iterator, Sequence
from functools import lru_cache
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
                self._remembered[name] = Remembered(digest=hash(html))
            else:
                html, self._remembered[name] = _edit(remembered, html)
            yield f"{name} {html}"


_NOTHING = Remembered()


# Those who see the same are sent the same, so each edit is worked out once.
@lru_cache(maxsize=256)
def _edit(old: Remembered, html: str) -> tuple[str, Remembered]:
    pieces, offers_moves = html.split("<"), _OFFERS_MOVES in html
    hashes = struct.pack(f"{len(pieces)}q", *map(hash, pieces))
    other = old.other if offers_moves == old.offers_moves else old.latest
    edit = "".join(_runs(pieces, hashes, old.latest + old.other))
    return edit, Remembered(hashes, offers_moves, other, hash(html))


def _runs(pieces: Sequence[str], new: bytes, old: bytes) -> Iterator[str]:
    """The first piece has no "<" before it, so it is always sent, and never copied."""
    yield pieces[0]
    at = expected = _HASH
    while at < len(new):
        wanted, piece = new[at : at + _HASH], pieces[at // _HASH]
        # A piece that the page has twice most likely goes on from where the last run ended.
        start = expected if old.startswith(wanted, expected) else old.find(wanted)
        length = 0 if start < 0 else _common_length(new[at:], old[start:])
        if length > _HASH or (length and len(piece) > _SHORTEST_COPY):
            yield f"<={start // _HASH}-{(start + length) // _HASH}>"
            at, expected = at + length, start + length
        else:
            yield f"<{piece}"
            at, expected = at + _HASH, expected + _HASH


def _common_length(one: bytes, other: bytes) -> int:
    """In bytes, of the hashes that both begin with. The highest bit that differs marks their end."""
    size = min(len(one), len(other))
    differing_bits = (int.from_bytes(one[:size]) ^ int.from_bytes(other[:size])).bit_length()
    return (8 * size - differing_bits) // (8 * _HASH) * _HASH

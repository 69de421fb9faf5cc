"""Sends a page only the parts of its table that changed, and of those only the tags that are new.

A part is cut before each "<". In an edit, `<=START-END>` stands for those pieces of what the page remembers.
`static/site/parts.js` is the other end.
"""

from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress, count, islice
from operator import ne
from typing import NamedTuple

from games.display.table import Parts

_OFFERS_MOVES = 'name="move"'
_SHORTEST_COPY = len("<=100-101>")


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
            if remembered.digest != hash(html):
                edit, self._remembered[name] = _edit(remembered, html)
                yield f"{name} {edit}"


_NOTHING = Remembered()


# Those who see the same are sent the same, so each edit is worked out once.
@lru_cache(maxsize=256)
def _edit(old: Remembered, html: str) -> tuple[str, Remembered]:
    pieces, offers_moves = html.split("<"), _OFFERS_MOVES in html
    hashes = array("q", map(hash, pieces))
    other = old.other if offers_moves == old.offers_moves else old.latest
    edit = "".join(_runs(pieces, hashes.tolist(), array("q", old.latest + old.other).tolist()))
    return edit, Remembered(hashes.tobytes(), offers_moves, other, hash(html))


def _runs(pieces: Sequence[str], new: list[int], old: list[int]) -> Iterator[str]:
    """The first piece has no "<" before it, so it is always sent, and never copied."""
    places = dict(zip(reversed(old), count(len(old) - 1, -1), strict=False))
    yield pieces[0]
    at = expected = 1
    while at < len(new):
        # A piece that is found twice most likely goes on from where the last run ended.
        start = expected if old[expected : expected + 1] == [new[at]] else places.get(new[at])
        length = 0 if start is None else _common_length(new, at, old, start)
        if start is not None and (length > 1 or len(pieces[at]) > _SHORTEST_COPY):
            yield f"<={start}-{start + length}>"
            at, expected = at + length, start + length
        else:
            yield f"<{pieces[at]}"
            at, expected = at + 1, expected + 1


def _common_length(new: list[int], at: int, old: list[int], start: int) -> int:
    differences = compress(count(), map(ne, islice(new, at, None), islice(old, start, None)))
    return next(differences, min(len(new) - at, len(old) - start))

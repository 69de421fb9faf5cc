"""The positions that lead from a player's last move to the present."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.display import words
from games.display.position import render_position
from games.models.past import Moment, SeenPast

# After a longer absence only the latest steps play out. The page of earlier moves has them all.
MOST_STEPS = 24


class Picture(NamedTuple):
    position: SafeString
    told: Sequence[words.Told]


def pictures_since_your_move(past: SeenPast) -> list[Picture]:
    """There are none if the board has not changed since."""
    first, *later = _moments(past, max(past.your_last_move, past.last - MOST_STEPS))
    pictures = [Picture(render_position(first.sight), ())]
    pictures += [Picture(render_position(one.sight), list(words.tell(one.lines, one.sight))) for one in later]
    return pictures if any(picture.position != pictures[0].position for picture in pictures) else []


def _moments(past: SeenPast, first: int) -> Iterator[Moment]:
    for number in range(first, past.last + 1):
        moment = past.moment(number)
        if midway := past.midway(moment):
            yield midway
            moment = replace(moment, lines=moment.lines[len(midway.lines) :])
        yield moment

"""The streak: days with a finished puzzle, of any game, right or wrong. One day off does not end it."""

from collections.abc import Iterable
from datetime import UTC, date

from games.models.puzzles import PuzzleTryQuerySet
from games.puzzles.names import today

DAYS_OFF_FORGIVEN = 1


def streak_of(tries: PuzzleTryQuerySet) -> int:
    days = tries.finished().datetimes("finished_at", "day", tzinfo=UTC)
    return streak((day.date() for day in days), today())


def streak(days: Iterable[date], until: date) -> int:
    length, later = 0, until
    for day in sorted(days, reverse=True):
        if (later - day).days - 1 > DAYS_OFF_FORGIVEN:
            break
        length, later = length + 1, day
    return length

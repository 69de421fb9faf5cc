"""A month of past puzzles, as a calendar."""

from calendar import Calendar
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

from games.models.puzzles import PuzzleTryQuerySet
from games.puzzles.names import FIRST_DAY, Name, today


def lay_out(game: str, asked: str, tries: PuzzleTryQuerySet) -> dict[str, Any]:
    """`asked` is a month such as `2026-11`. Anything else gives the nearest month that has puzzles."""
    month = latest = today().replace(day=1)
    with suppress(ValueError):
        month = min(max(date.fromisoformat(f"{asked}-01"), FIRST_DAY), latest).replace(day=1)
    in_month = tries.finished().filter(game=game, name__startswith=f"{month:%Y-%m}")
    solved = dict(in_month.values_list("name", "solved"))

    def square(day: date) -> dict[str, Any]:
        name = Name(game, day) if day <= today() else None
        return {
            "day": day,
            "is_shown": day.month == month.month,
            "name": name,
            "solved": solved.get(str(day)),
        }

    return {
        "month": month,
        "weeks": [list(map(square, week)) for week in Calendar().monthdatescalendar(month.year, month.month)],
        "earlier": month > FIRST_DAY and month - timedelta(days=1),
        "later": month < latest and month + timedelta(days=31),
    }

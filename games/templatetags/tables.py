from collections.abc import Iterable
from typing import Any

from django import template

from games.display import display_of, moderation, timeouts, words
from games.display.base import Display
from games.display.durations import reaction_time
from games.display.headline import headline
from games.models import Pace, Status
from games.models.sight import Sight
from games.models.times import to_datetime
from games.moderation.desk.statuses import status_in_words

register = template.Library()
register.filter("headline", headline)
register.filter("local_time", words.local_time)
register.filter("particulars", moderation.particulars)
register.filter("unix_ms", to_datetime)
register.filter("status_in_words", status_in_words)
register.filter("on_timeout", timeouts.at_table)
register.filter("reaction_time", reaction_time)
register.filter("level_name", words.level_name)
register.filter("terms", words.terms_of)


@register.filter
def display(sight: Sight) -> Display[Any]:
    return display_of(sight.rules.key)


@register.filter
def players(sight: Sight) -> str:
    return words.listed(seat.name for seat in sight.seats if seat.name)


@register.filter
def leads_on(sight: Sight, waiting: Iterable[str]) -> bool:
    """Whether a table offers the next match. `static/site/returning.js` keeps the answer current."""
    is_free = not sight.needs_you and (sight.pace == Pace.CORRESPONDENCE or sight.status == Status.FINISHED)
    return is_free and any(other != sight.id for other in waiting)


@register.filter
def game_name(game: str) -> str:
    return str(display_of(game).name)


@register.filter
def signed(number: int) -> str:
    """With a real minus sign, which a screen reader speaks."""
    return f"{number:+}".replace("-", "−")


@register.filter
def score(number: int) -> str:
    return signed(number).removeprefix("+")


@register.filter
def bank(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"

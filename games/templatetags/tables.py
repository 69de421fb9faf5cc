from typing import Any

from django import template

from games.display import display_of, table, words
from games.display.base import Display
from games.models.sight import Sight

register = template.Library()
register.filter("headline", table.headline)
register.filter("local_time", words.local_time)
register.filter("terms", words.terms_of)


@register.filter
def display(sight: Sight) -> Display[Any]:
    return display_of(sight.rules.key)


@register.filter
def players(sight: Sight) -> str:
    return words.listed(seat.name for seat in sight.seats if seat.name)

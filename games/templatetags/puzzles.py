from django import template

from games.puzzles.making import games_with_puzzles

register = template.Library()


@register.filter
def has_puzzles(game: str) -> bool:
    return game in games_with_puzzles()

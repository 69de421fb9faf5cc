"""Rated matches with a chosen result."""

from games.models import Rating
from tests.matches import Table


def rated_table(game, *people, **terms):
    return Table(game, *people, starter=None, rated=True, **terms)


def won_by(winner, *losers, game="coloretto", rated=True, **terms):
    """The others resign, so that they rank in the order given."""
    table = Table(game, winner, *losers, starter=None, rated=rated, **terms)
    for loser in reversed(losers):
        table.resign(loser)
    return table


def points(user, game="coloretto"):
    rating = Rating.objects.filter(user=user, ladder=game).first()
    return rating and rating.points

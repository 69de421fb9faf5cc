"""The routes that the features offer. Those in `at_table` are under a table's own address."""

from django.urls import include, path

from games.chat import urls as chat
from games.groups import urls as groups
from games.guests import urls as guests
from games.holidays import urls as holidays
from games.home import urls as home
from games.invitations import urls as invitations
from games.learning import urls as learning
from games.moderation import urls as moderation
from games.notices import urls as notices
from games.players import urls as players
from games.puzzles import urls as puzzles
from games.ratings import urls as ratings
from games.reviews import urls as reviews
from games.tables import urls as tables
from games.tournaments import urls as tournaments

at_table = [
    route
    for feature in (tables, chat, guests, invitations, learning, moderation, puzzles, reviews)
    for route in feature.at_table
]

# Routes are tried in order, so those of a table come first.
urlpatterns = [path("tables/<slug:match_id>/", include(at_table))] + [
    route
    for feature in (
        home,
        tables,
        chat,
        groups,
        guests,
        invitations,
        holidays,
        learning,
        moderation,
        notices,
        players,
        puzzles,
        ratings,
        tournaments,
    )
    for route in feature.urlpatterns
]

"""Rated matches that end at the same moment."""

from functools import partial

import pytest

from tests.system.features.test_moderation import desk_of
from tests.system.playing import at_once, start

pytestmark = pytest.mark.thorough

MATCHES = 8


def rating_in(match, player):
    return next(seat["rating"] for seat in player.look(match)["seats"] if seat["name"] == player.name)


def test_matches_that_end_together_lose_no_rating_change_and_do_not_deadlock(site):
    """The same two players, whom the lot seats either way round, and who have no rating yet."""
    pair = site.players(2, password=None)
    matches = [start(pair, "kakuzu", rated=True, starter=None) for _ in range(MATCHES)]
    last = start(pair, "kakuzu", rated=True, starter=None)

    at_once([partial(pair[number % 2].resign, match) for number, match in enumerate(matches)])

    pair[0].resign(last)
    for player in pair:
        changes = [rating_in(match, player)["change"] for match in (*matches, last)]
        assert all(changes)
        assert rating_in(last, player)["points"] == 1000 + sum(changes)


def test_annulments_that_cross_endings_leave_only_the_matches_that_stand(site):
    act, (winner, loser) = desk_of(site), site.players(2, password=None)
    matches = [start([winner, loser], "kakuzu", rated=True, starter=None) for _ in range(7)]
    annulled, ending, last = matches[:3], matches[3:6], matches[6]
    for match in annulled:
        winner.resign(match)

    annulments = [partial(act, match, "annul") for match in annulled]
    assert all(at_once([*annulments, *(partial(loser.resign, match) for match in ending)]))

    loser.resign(last)
    changes = [rating_in(match, winner)["change"] for match in (*ending, last)]
    assert max(changes) == 53
    assert rating_in(last, winner)["points"] == 1000 + sum(changes)

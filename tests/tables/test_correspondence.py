import pytest

from games.bots.forecast import expected_days
from games.rules.registry import GAMES
from games.tables import seating
from tests.matches import Table, refused


@pytest.mark.parametrize(("pace", "by"), [("correspondence", "site"), ("live", "player")])
def test_by_correspondence_the_site_plays_the_ninth_trick(pace, by, player, rival, third, time):
    table = Table("sticks", player, rival, third, pace=pace, options={"rounds": 1})
    table.finish(time)
    assert (
        list(table.match.moves.filter(kind="move").values_list("by", flat=True)) == ["player"] * 24 + [by] * 3
    )


def test_it_draws_when_no_row_can_be_taken_and_leaves_the_placing(player, rival):
    sight = Table("coloretto", player, rival, pace="correspondence").seen()
    assert (bool(sight.view.drawn), len(sight.legal_moves)) == (True, 3)


def test_it_never_opens_a_race(player, rival, time):
    table = Table("kezao", player, rival, pace="correspondence")
    table.move(player)
    time.passes(days=1)
    assert (len(table.seen(rival).legal_moves), table.seen(rival).view.rule) == (1, None)


@pytest.fixture
def room(player):
    table = Table("kakuzu", player, free=1)
    seating.invite(table.id, player.pk, " BEN ")
    return table


def test_an_invited_player_has_a_seat_kept_until_they_accept(rival, room, third):
    assert (room.seen(rival).needs_you, room.seen(rival).invite, room.seen().status) == (True, None, "open")
    with refused("full"):
        room.join(third)
    assert seating.join(room.id, rival.pk, None).status == "playing"


def test_declining_frees_the_seat(rival, room, third):
    room.resign(rival)
    room.join(third)
    assert room.seen().names == ["ana", "cleo"]


@pytest.mark.parametrize(
    ("name", "code"), [("nobody", "unknown_name"), ("ana", "already_seated"), ("cleo", "full")]
)
def test_an_impossible_invitation_says_why(name, code, rival, third, room, player):
    with refused(code):
        seating.invite(room.id, player.pk, name)


def test_the_forecast_for_sticks_is_about_half_a_day_for_each_card_that_is_a_choice():
    days = expected_days(GAMES["sticks"], 3, 3, (("rounds", 3),))
    assert days == pytest.approx(3 * 8 * 3 / 2, rel=0.35)
    assert expected_days(GAMES["sticks"], 3, 3, (("rounds", 1),)) < days / 2

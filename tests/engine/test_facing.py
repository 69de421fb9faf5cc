"""Kezao for two players at one screen."""

import pytest

from games.engine.commands.joining import AddCompanion
from games.engine.commands.playing import MakeMove, Resign
from tests.engine.table import Table
from tests.matches import refused

PASS = {"type": "pass"}


def racing(time, player, *rivals, bots=0, **options):
    """Léa is at the host's screen, in seat 1."""
    table = Table("kezao", player, free=1 + len(rivals), bots=bots, options={"dice": 1, **options})
    table.do(AddCompanion(player.user, "Léa"))
    for rival in rivals:
        table.join(rival)
    table.move(player)
    time.passes(seconds=1)
    return table


def play(table, person, seat, ms, **more):
    sight = table.seen(person)
    view = sight.halves[seat].view if sight.halves else sight.view
    table.move(person, {"type": "play", "card": view.hand[0].id, "ms": ms, **more})


def times(table):
    return {laid.seat: laid.ms for laid in table.match.state.throw.laid}


@pytest.mark.parametrize("bots", [0, 1])
def test_the_only_screen_is_believed_however_late_its_cards_arrive(time, player, bots):
    table = racing(time, player, bots=bots)
    time.passes(milliseconds=900)
    play(table, player, 0, 810)
    time.passes(milliseconds=700)
    play(table, player, 1, 800)
    assert times(table) == {0: 810, 1: 800}


def test_against_another_screen_it_gains_400_ms_at_most_and_keeps_its_own_order(time, player, rival):
    table = racing(time, player, rival)
    time.passes(milliseconds=900)
    play(table, player, 0, 810)
    time.passes(milliseconds=700)
    play(table, player, 1, 800)
    play(table, rival, 2, 0, device={"seats": [1, 2], "is_only": True})
    assert times(table) == {0: 1201, 1: 1200, 2: 1200}


def test_hands_are_open_across_the_screen_and_to_nobody_else(time, player, rival):
    table = racing(time, player, rival)
    hands = [tuple(card.id for card in half.view.hand) for half in table.seen(player).halves]
    assert hands == list(table.match.state.hands[:2])
    assert not table.seen(rival).halves
    assert table.seen(rival).view.open_hands is table.seen(player).view.open_hands is None


def test_a_move_can_name_its_seat_but_only_one_of_that_screen(time, player, rival):
    table = racing(time, player, rival)
    version = table.seen().version
    with refused("free_seat"):
        table.do(MakeMove(player.user, PASS, version, seat=2))
    table.do(MakeMove(player.user, PASS, version, seat=1))
    with refused("not_your_turn"):
        table.do(MakeMove(player.user, PASS, version, seat=1))
    assert table.seen().view.done == (False, True, False)


def test_a_move_that_names_no_seat_goes_to_the_one_that_was_shown(time, player, rival):
    table = racing(time, player, rival, spot_mistakes=True)
    play(table, rival, 2, 0)
    assert table.move(player, PASS).you == 1
    assert table.move(player, PASS).view.done == (True, True, False)


def test_a_player_who_is_left_alone_has_the_whole_screen(time, player):
    table = racing(time, player, bots=1)
    table.do(Resign(player.user, 0))
    assert (table.seen().you, table.seen().halves) == (1, ())


def test_a_screen_takes_two_players_and_only_live(time, player):
    with refused("screen_each"):
        Table("kezao", player, free=1, pace="correspondence").do(AddCompanion(player.user, "Léa"))
    with refused("screen_each"):
        racing(time, player).agree("correspondence")
    table = Table("kezao", player, free=2)
    table.do(AddCompanion(player.user, "Léa"))
    with refused("too_many_companions"):
        table.do(AddCompanion(player.user, "Tom"))

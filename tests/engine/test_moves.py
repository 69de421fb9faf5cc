import pytest

from games.engine.commands.playing import MakeMove
from tests.engine.table import Table
from tests.matches import refused


@pytest.fixture
def coloretto(player, rival, time):
    return Table("coloretto", player, rival)


def test_a_move_out_of_turn_is_refused(coloretto, rival):
    with refused("not_your_turn"):
        coloretto.move(rival, {"type": "draw"})


def test_a_move_from_before_the_decision_is_stale_even_if_it_is_legal_again(coloretto, player, rival):
    version = coloretto.seen().version
    coloretto.play_turn(player)
    coloretto.play_turn(rival)
    with refused("stale"):
        coloretto.move(player, {"type": "draw"}, version)


def test_a_version_that_never_was_is_refused(coloretto, player):
    with refused("stale"):
        coloretto.move(player, {"type": "draw"}, coloretto.seen().version + 1)


def test_what_happens_elsewhere_at_the_table_does_not_make_a_move_stale(player, rival, third, time):
    table = Table("coloretto", player, rival, third)
    version = table.seen().version
    table.resign(third)
    assert table.move(player, {"type": "draw"}, version).view.drawn


def test_a_move_counts_from_its_arrival_not_from_when_it_got_the_lock(coloretto, player, time):
    time.jump(seconds=59)
    arrived, version = time.now, coloretto.seen().version
    time.jump(seconds=2)
    coloretto.do(MakeMove(player.user, {"type": "draw"}, version), arrived=arrived)
    assert coloretto.steps()[1].by == "player"

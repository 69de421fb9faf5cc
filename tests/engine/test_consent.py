import pytest

from games.display.table import render_table
from games.engine.commands.playing import Decline
from games.engine.values.progress import BankClock, MoveClock, NoClock
from tests.engine.table import Table, seconds_left
from tests.matches import refused

ROLL = {"type": "roll", "dice": ["with", "with"]}


@pytest.fixture
def table(player, rival):
    return Table("coloretto", player, rival, bots=1)


def test_a_pause_needs_every_human_and_no_bot(table, player, rival):
    table.agree("pause", player, player)
    assert (table.seen().status, table.seen(rival).needs_you) == ("playing", True)
    table.agree("pause", rival)
    sight = table.seen()
    assert (sight.status, sight.waiting_on, sight.legal_moves, sight.proposal) == ("paused", [], (), None)
    with refused("paused"):
        table.move(player, {"type": "draw"})


def test_one_refusal_ends_a_proposal(table, player, rival):
    table.agree("pause", player)
    with refused("other_proposal"):
        table.agree("correspondence", rival)
    table.do(Decline(rival.user))
    assert (table.seen().status, table.seen().proposal) == ("playing", None)


def test_resuming_needs_everybody_too(table, player, rival):
    table.agree("pause")
    table.come_back(player)
    table.agree("resume", player)
    assert table.seen().status == "paused"
    table.agree("resume", rival)
    assert table.seen().status == "playing"
    with refused("already_so"):
        table.agree("resume", rival)


@pytest.mark.parametrize("clock", [MoveClock(60), BankClock(60, 5)])
def test_pausing_and_resuming_adds_only_the_time_paused(clock, player, rival, time):
    table = Table("coloretto", player, rival, clock=clock)
    for left in (50, 40, 30):
        time.passes(seconds=10)
        table.agree("pause")
        time.passes(days=40)
        table.agree("resume")
        assert seconds_left(table) == left


def test_a_seat_that_is_away_consents_to_anything(player, rival, time):
    table = Table("kakuzu", player, rival, options={"mode": "announce"})
    time.passes(hours=1)
    table.come_back(rival)
    table.agree("correspondence", rival)
    assert table.seen().pace == "correspondence"


def test_a_rivals_resigning_can_complete_the_consent(player, rival, third):
    table = Table("coloretto", player, rival, third)
    table.agree("pause", player, rival)
    table.resign(third)
    assert table.seen().status == "paused"


def test_a_table_without_a_clock_gets_none(player):
    table = Table("coloretto", player, bots=1)
    table.agree("correspondence")
    assert (table.seen().pace, table.seen().clock) == ("correspondence", NoClock())


@pytest.mark.parametrize("wish", ["pause", "correspondence"])
def test_it_waits_for_a_kezao_throw_to_close(wish, player, rival, time):
    table = Table("kezao", player, rival)
    table.move(player, ROLL)
    table.agree(wish)
    time.passes(seconds=5)
    assert (table.seen().status, table.seen().pace) == ("playing", "live")
    time.passes(seconds=7)
    assert wish == "pause" if table.seen().status == "paused" else table.seen().pace == wish


def test_an_old_proposal_to_go_live_lapses_if_a_resignation_completes_it(player, rival, third, time):
    table = Table("coloretto", player, rival, third, pace="correspondence")
    table.agree("live", player, rival)
    time.passes(hours=3)
    table.resign(third)
    assert (table.seen().pace, table.seen().proposal) == ("correspondence", None)
    assert "has lapsed" in render_table(table.seen())


def test_a_consent_that_starts_no_live_clock_keeps(player, rival, time):
    table = Table("coloretto", player, rival, pace="correspondence")
    table.agree("pause")
    table.agree("resume", player)
    time.passes(hours=3)
    table.agree("resume", rival)
    assert table.seen().status == "playing"


def test_going_live_is_asked_again_of_those_who_left_before_a_sealed_throw_closed(player, rival, time):
    table = Table("kezao", player, rival, pace="correspondence")
    table.move(player, ROLL)
    table.agree("live", player, rival)
    time.passes(hours=1)
    table.move(rival, {"type": "open"})
    table.move(rival, {"type": "pass"})
    sight = table.seen(player)
    assert (sight.pace, sight.awaits_your_consent) == ("correspondence", True)

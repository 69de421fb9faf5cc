"""Any one player can bring a pause to an end, with a turn's length of notice."""

import pytest

from games.engine.commands.playing import Decline
from games.engine.commands.rulings import Pause
from games.engine.values.progress import BankClock, MoveClock, NoClock
from tests.engine.table import Table, seconds_left
from tests.matches import refused

HOUR = 3600


def paused(*people, clock=None, pace="correspondence"):
    table = Table("coloretto", *people, pace=pace, clock=clock or MoveClock(HOUR))
    table.agree("pause")
    return table


@pytest.mark.parametrize(
    ("clock", "notice"), [(MoveClock(HOUR), HOUR), (BankClock(HOUR), 48 * HOUR), (NoClock(), 48 * HOUR)]
)
def test_it_ends_though_the_rival_never_answers(clock, notice, player, rival, time):
    table = paused(player, rival, clock=clock)
    time.passes(days=89)
    table.agree("resume", player)
    time.passes(seconds=notice - 1)
    table.agree("resume", player)
    assert table.match.status == "paused"
    time.passes(seconds=1)
    assert (table.match.status, table.seen().proposal) == ("playing", None)


def test_a_rival_cannot_keep_it_from_ending_by_declining_or_by_taking_back_an_agreement(
    player, rival, third, time
):
    table = paused(player, rival, third)
    table.agree("resume", player, rival)
    table.do(Decline(rival.user))
    with refused("pause_is_ending"):
        table.do(Decline(rival.user))
    time.passes(hours=1)
    assert (table.match.status, seconds_left(table)) == ("playing", HOUR)


@pytest.mark.parametrize("stop", [lambda player: Decline(player.user), lambda player: Pause()])
def test_it_goes_on_if_the_notice_is_withdrawn_or_a_moderator_holds_the_match(stop, player, rival, time):
    table = paused(player, rival)
    table.agree("resume", player)
    table.do(stop(player))
    time.passes(days=1)
    assert table.match.status == "paused"


def test_an_outage_does_not_shorten_the_notice(player, rival, time):
    table = paused(player, rival)
    table.agree("resume", player)
    time.jump(hours=5)
    table.do(None, outage=5 * HOUR * 1000)
    time.passes(minutes=59)
    assert table.match.status == "paused"


@pytest.mark.parametrize(("minutes", "pace"), [(0.5, "live"), (5, "correspondence")])
def test_a_live_match_is_not_restarted_behind_the_back_of_somebody_who_went_home(
    minutes, pace, player, rival, time
):
    table = paused(player, rival, clock=MoveClock(60), pace="live")
    time.passes(minutes=minutes)
    table.agree("resume", player)
    time.passes(seconds=60)
    assert (table.match.status, table.match.pace) == ("playing", pace)

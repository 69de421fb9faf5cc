from datetime import date

import pytest

from games.engine.values.effects import Notify
from games.engine.values.progress import BankClock, MoveClock
from tests.engine.table import Holiday, Table, seconds_left

UNTIL = "2027-02-01"


def by_mail(*people, clock=None):
    return Table("coloretto", *people, pace="correspondence", clock=clock or MoveClock(60))


@pytest.mark.parametrize("clock", [MoveClock(60), BankClock(60)])
def test_one_seats_clock_stands_still_while_the_rivals_runs(clock, player, rival, time):
    table = by_mail(player, rival, clock=clock)
    time.passes(seconds=20)
    table.do(Holiday(player.user, UNTIL))
    time.passes(days=9)
    assert (table.seen().waiting_on, table.seen().deadline) == ([0], None)
    assert [seat.holiday_until for seat in table.seen(rival).seats] == [date(2027, 2, 1), None]
    table.do(Holiday(player.user, None))
    assert seconds_left(table) == 40

    table.do(Holiday(player.user, UNTIL))
    table.play_turn(player)
    time.passes(seconds=15)
    assert seconds_left(table) == 45
    table.play_turn(rival)
    time.passes(days=9)
    table.do(Holiday(player.user, None))
    assert seconds_left(table) == (60 if isinstance(clock, MoveClock) else 40)


def test_it_counts_only_while_the_match_is_by_correspondence(player, rival, time):
    table = Table("coloretto", player, rival, clock=MoveClock(60))
    table.do(Holiday(player.user, UNTIL))
    assert (seconds_left(table), table.seen().seats[0].holiday_until) == (60, None)
    table.agree("correspondence")
    assert table.seen().deadline is None
    time.passes(days=3)
    table.agree("live")
    assert seconds_left(table) == 60


def test_a_pause_during_a_holiday_adds_no_time(player, rival, time):
    table = by_mail(player, rival)
    time.passes(seconds=20)
    table.do(Holiday(player.user, UNTIL))
    time.passes(days=1)
    table.agree("pause")
    table.do(Holiday(player.user, None))
    time.passes(days=1)
    table.agree("resume")
    assert seconds_left(table) == 40


def test_a_match_is_not_abandoned_during_a_long_holiday(player, rival, time):
    table = by_mail(player, rival)
    table.do(Holiday(player.user, UNTIL))
    time.passes(days=200)
    effects = table.do(Holiday(player.user, None))
    assert (table.match.status, seconds_left(table)) == ("playing", 60)
    assert [effect.topic for effect in effects if isinstance(effect, Notify)] == ["warning"]

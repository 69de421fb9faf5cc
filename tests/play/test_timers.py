import logging

import pytest

from games.engine.commands.hosting import AddBot, StartNow
from games.engine.commands.joining import Leave
from games.engine.values.progress import MoveClock, NoClock
from games.models import Match
from games.play import timers
from games.play.change import change
from games.tables import opening, seating
from tests.matches import Table, seconds_left


def test_an_early_or_doubled_timer_does_no_harm(player, rival, time):
    table = Table("coloretto", player, rival)
    timers.wake(table.id)
    assert table.match.moves.count() == 1
    time.jump(seconds=61)
    for _ in range(3):
        timers.wake(table.id)
    assert [seat.timeouts for seat in table.seen().seats] == [1, 0]


def test_a_very_late_timer_costs_one_timeout_not_one_for_each_turn_missed(player, rival, time):
    table = Table("coloretto", player, rival)
    time.jump(hours=5)
    timers.sweep()
    assert ([seat.timeouts for seat in table.seen().seats], seconds_left(table)) == ([1, 0], 60)


def test_one_broken_match_does_not_stop_the_sweep(player, rival, time, caplog):
    broken = Table("coloretto", player, rival)
    time.jump(seconds=1)
    sound = Table("coloretto", player, rival)
    Match.objects.filter(pk=broken.id).update(state={"not": "a state"})
    time.jump(seconds=61)
    timers.sweep()
    timers.sweep()
    assert sound.seen().seats[0].timeouts == 1
    assert [record.args for record in caplog.records if record.levelno == logging.ERROR] == [(broken.id,)]


@pytest.mark.parametrize(("chosen", "clock"), [(None, NoClock()), (MoveClock(60), MoveClock(60))])
@pytest.mark.parametrize("way", ["bot", "companion", "start"])
def test_only_the_usual_clock_goes_when_no_other_screen_comes(way, chosen, clock, player):
    table = Table("coloretto", player, free=1, bots=1, clock=chosen)
    if way == "bot":
        change(table.id, AddBot(player.pk, "easy", table.seen().version))
    elif way == "companion":
        seating.add_companion(table.id, player.pk, "Léa")
    else:
        change(table.id, StartNow(player.pk))
    sight = table.seen()
    assert (sight.status, sight.clock, bool(sight.deadline)) == ("playing", clock, bool(chosen))


def test_a_rematchs_usual_clock_follows_its_own_seats(player, rival):
    played = Table("coloretto", player, rival)
    played.resign(rival)
    offered = opening.rematch(played.id, player.pk)
    declined = change(offered.id, Leave(rival.pk))
    assert declined.clock == MoveClock(60)
    assert change(offered.id, AddBot(player.pk, "easy", declined.progress.version)).clock == NoClock()

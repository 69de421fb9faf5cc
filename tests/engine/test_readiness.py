"""A live table that asks for it starts once everybody is ready."""

import pytest

from games.display.headline import headline
from games.engine.commands.hosting import StartNow
from games.engine.commands.joining import Leave, SayReady
from tests.engine.table import Table, seconds_left
from tests.matches import refused


@pytest.fixture
def table(player, rival):
    return Table("kezao", player, rival, bots=1, ask_ready=True, public=True)


def readiness(table):
    return [seat.ready for seat in table.seen().seats]


def test_nothing_is_dealt_and_no_clock_runs_until_the_last_tap(table, player, rival, time):
    assert readiness(table) == [False, False, True]
    table.do(SayReady(player.user))
    time.passes(minutes=10)
    assert (table.match.status, table.match.state, table.seen().deadline) == ("open", None, None)
    assert headline(table.seen(player)) == "Waiting for ben to be ready."
    assert (table.seen(player).needs_you, table.seen(rival).needs_you) == (False, True)

    for _click in range(2):
        table.do(SayReady(rival.user))

    assert (table.match.status, table.match.steps, seconds_left(table)) == ("playing", 1, 60)
    assert readiness(table) == [None] * 3


def test_one_human_and_a_table_by_correspondence_need_no_tap(player, rival):
    assert Table("kezao", player, bots=1, ask_ready=True).match.status == "playing"
    assert Table("kezao", player, rival, pace="correspondence", ask_ready=True).match.status == "playing"


def test_a_change_of_company_asks_everybody_again(table, player, rival, third):
    table.do(SayReady(player.user))
    table.do(Leave(rival.user))
    with refused("no_roll_call"):
        table.do(SayReady(player.user))
    table.join(third)
    assert readiness(table) == [False, False, True]


def test_a_cancelled_table_cannot_be_started(table, player, rival):
    table.do(SayReady(player.user))
    table.do(Leave(player.user))
    with refused("no_roll_call"):
        table.do(SayReady(rival.user))
    assert table.match.due_at is None


def test_starting_with_those_present_is_the_hosts_tap(player, rival):
    table = Table("kezao", player, rival, free=2, ask_ready=True)
    table.do(StartNow(player.user))
    assert readiness(table) == [True, False]

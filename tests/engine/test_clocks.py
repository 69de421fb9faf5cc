import pytest

from games.engine.values.progress import BankClock, MoveClock, NoClock
from tests.engine.table import Table, seconds_left
from tests.matches import refused
from tests.specimens import GAMES_OF_TURNS


def presences(table):
    return [seat.presence for seat in table.seen().seats]


@pytest.mark.parametrize(
    ("pace", "humans", "clock"),
    [("live", 2, MoveClock(60)), ("correspondence", 2, MoveClock(172_800)), ("live", 1, NoClock())],
)
def test_the_usual_clock_depends_on_the_pace_and_the_company(player, pace, humans, clock):
    assert Table("coloretto", player, free=humans - 1, bots=1, pace=pace).seen().clock == clock


def test_a_draw_and_its_placing_are_one_turn(player, rival, time):
    table = Table("coloretto", player, rival)
    time.passes(seconds=20)
    table.move(player, {"type": "draw"})
    assert seconds_left(table) == 40
    table.move(player)
    assert (table.seen().waiting_on, seconds_left(table)) == ([1], 60)


@pytest.mark.parametrize("pace", ["live", "correspondence"])
@pytest.mark.parametrize("game", GAMES_OF_TURNS)
def test_at_a_timeout_the_stand_in_finishes_the_turn(game, pace, player, rival, third, time):
    table = Table(game, player, rival, third, pace=pace, clock=MoveClock(30))
    [late] = table.seen().waiting_on
    before = table.match.steps
    time.passes(seconds=29.99)
    assert table.match.steps == before
    time.passes(seconds=0.02)

    assert table.seen().seats[late].timeouts == 1
    assert table.seen().waiting_on != [late]
    assert {step.by for step in table.steps(kind="move", seat=late) if step.number >= before} == {"stand-in"}


def miss_turns(table, count, time):
    """The host lets their clock run out, while the rival plays on."""
    for _ in range(count):
        table.play_turn(table.people[1])
        time.passes(seconds=60.01)


def test_after_three_timeouts_in_a_row_nobody_waits_for_the_seat(player, rival, time):
    table = Table("kakuzu", player, rival, options={"mode": "announce"})
    miss_turns(table, 3, time)
    assert presences(table) == ["away", "present"]

    table.play_turn(rival)
    assert table.seen().deadline is None
    time.passes(seconds=15)
    assert table.seen().waiting_on == [1]
    assert table.seen().seats[0].timeouts == 3


def test_a_move_between_timeouts_starts_the_count_again(player, rival, time):
    table = Table("kakuzu", player, rival, options={"mode": "announce"})
    miss_turns(table, 2, time)
    table.play_turn(rival)
    table.play_turn(player)
    miss_turns(table, 2, time)
    assert (presences(table)[0], table.seen().seats[0].timeouts) == ("present", 4)


@pytest.mark.parametrize("how", ["come_back", "move"])
def test_a_click_or_any_move_brings_a_player_back(how, player, rival, time):
    table = Table("kakuzu", player, rival, options={"mode": "announce"})
    miss_turns(table, 3, time)
    table.play_turn(rival)
    getattr(table, how)(player)
    assert (presences(table)[0], seconds_left(table)) == ("present", 60)
    time.passes(seconds=30)
    assert table.steps()[-1].by == "player"


@pytest.fixture
def deserted(player, rival, time):
    table = Table("kakuzu", player, rival, options={"mode": "announce"})
    time.passes(hours=1)
    return table


def test_when_every_human_is_away_the_match_is_paused(deserted):
    sight = deserted.seen()
    assert (sight.status, sight.waiting_on, sight.deadline) == ("paused", [], None)


def test_match_time_stands_still_during_a_pause(deserted, player, time):
    paused_at = deserted.steps()[-1].at
    time.passes(days=29)
    deserted.come_back(player)
    assert (deserted.seen().status, deserted.steps()[-1].at) == ("playing", paused_at)
    assert seconds_left(deserted) == 60


def test_a_match_paused_for_thirty_days_is_abandoned_without_a_result(deserted, time):
    time.passes(days=30)
    assert deserted.seen().status == "abandoned"
    assert [seat.rank for seat in deserted.seen().seats] == [None, None]
    assert deserted.match.due_at is None


def test_resigning_from_a_paused_match_can_finish_it(deserted, player):
    deserted.resign(player)
    assert [seat.rank for seat in deserted.seen().seats] == [2, 1]


@pytest.mark.parametrize("company", [{"free": 1}, {"bots": 1}])
def test_any_table_untouched_for_ninety_days_is_abandoned(company, player, time):
    table = Table("coloretto", player, **company)
    time.passes(days=89)
    assert not table.seen().is_over
    time.passes(days=1, seconds=1)
    assert table.seen().status == "abandoned"


def test_a_bank_loses_the_time_used_and_gains_the_increment_once_a_turn(player, rival, time):
    table = Table("coloretto", player, rival, clock=BankClock(100, 5))
    time.passes(seconds=30)
    table.play_turn(player)
    assert [seat.bank for seat in table.seen().seats] == [75_000, 100_000]
    table.play_turn(rival)
    assert seconds_left(table) == 75


def test_an_empty_bank_forfeits_and_the_stand_in_plays_on(player, rival, third, time):
    table = Table("coloretto", player, rival, third, clock=BankClock(100, 5))
    time.passes(seconds=120)
    assert presences(table) == ["forfeited", "present", "present"]
    assert (table.seen().status, table.seen().waiting_on) == ("playing", [1])
    with refused("forfeited"):
        table.come_back(player)


def test_forfeited_seats_rank_last_the_latest_first(player, rival, third, time):
    table = Table("sticks", player, rival, third)
    table.resign(third)
    assert table.seen().status == "playing"
    table.resign(player)
    assert table.seen().status == "finished"
    assert [seat.rank for seat in table.seen().seats] == [2, 1, 3]


def test_a_match_with_no_human_left_is_finished(player, time):
    table = Table("sticks", player, bots=2)
    table.resign(player)
    assert [seat.rank for seat in table.seen().seats] == [3, 1, 1]
    with refused("over"):
        table.resign(player)


def test_a_bot_takes_its_time_unless_the_site_says_otherwise(player, time):
    table = Table("sticks", player, bots=2, starter=1)
    assert table.seen().waiting_on == [1]
    assert table.match.due_at > time.now + 200
    assert Table("sticks", player, bots=2, starter=1, bot_delay=0).seen().waiting_on == [0]


def test_a_match_is_not_abandoned_while_a_bank_still_has_time(player, rival, time):
    table = Table("coloretto", player, rival, pace="correspondence", clock=BankClock(120 * 86_400))
    time.passes(days=119)
    assert table.match.status == "playing"
    time.passes(days=2)
    assert (table.match.status, [seat.rank for seat in table.match.seats]) == ("finished", [2, 1])

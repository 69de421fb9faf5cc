"""Kezao at a real table: its races meet the clocks, the bots and the seats that are away."""

import pytest

from games.engine.values.progress import MoveClock
from games.rules.kezao.values import Play
from tests.engine.table import Table
from tests.matches import refused

ROLL = {"type": "roll", "dice": ["with", "with"]}


OPEN, PASS = {"type": "open"}, {"type": "pass"}


def fitting(sight):
    return [{"type": "play", "card": card.id} for card in sight.view.hand if sight.view.rule.admits(card)]


@pytest.fixture
def live(player, rival, time):
    return Table("kezao", player, rival)


@pytest.fixture
def sealed(player, rival, third, time):
    return Table("kezao", player, rival, third, pace="correspondence", clock=MoveClock(3600))


def test_nobody_is_awaited_during_the_cue_and_everybody_after_it(live, player, time):
    sight = live.move(player, ROLL)
    assert (sight.waiting_on, sight.view.rule) == ([], None)
    time.passes(seconds=1)
    assert (live.seen().waiting_on, live.seen().deadline) == ([0, 1], None)


def test_a_whole_race_is_one_decision(live, player, rival, time):
    live.move(player, ROLL)
    time.passes(seconds=1)
    seen = live.seen(player)
    live.move(rival, PASS)
    live.move(player, fitting(seen)[0], seen.version)
    live.move(player, PASS, seen.version)
    assert live.seen().view.throw == 1


def test_letting_the_window_run_out_is_no_timeout(live, player, time):
    live.move(player, ROLL)
    time.passes(seconds=11.5)
    assert live.seen().view.throw == 1
    assert [seat.timeouts for seat in live.seen().seats] == [0, 0]


def test_a_card_after_the_close_is_refused_even_if_no_timer_rang(live, player, time):
    live.move(player, ROLL)
    time.passes(seconds=1)
    card = fitting(live.seen(player))[0]
    time.jump(seconds=11)
    with refused("not_your_turn"):
        live.move(player, card)


def test_the_stand_in_rolls_and_the_player_may_still_race(live, player, time):
    time.passes(seconds=61.5)
    assert live.seen().seats[0].timeouts == 1
    assert live.seen().waiting_on == [0, 1]


def test_a_forfeited_seat_does_not_race_and_is_not_waited_for(player, rival, third, time):
    table = Table("kezao", player, rival, third)
    table.resign(third)
    table.move(player, ROLL)
    time.passes(seconds=1)
    assert table.seen().waiting_on == [0, 1]


def test_a_pause_waits_for_the_throw_to_close(live, time):
    time.passes(hours=1)
    assert (live.seen().status, live.seen().view.phase) == ("paused", "roll")


def test_a_bots_card_lands_at_its_reaction_time_whatever_the_bot_delay(player, rival, time):
    table = Table("kezao", player, rival, bots=3, options={"window": 60}, bot_delay=0)
    table.move(player, ROLL)
    time.passes(seconds=40)
    started = table.steps(kind="wake")[0].at
    cards = [step for step in table.steps(by="bot") if isinstance(step.move, Play)]
    assert cards
    assert [card.at - started for card in cards] == [card.move.ms for card in cards]


def test_a_sealed_race_raises_only_its_own_seats_version(sealed, player, rival):
    sealed.move(player, ROLL)
    mine, theirs = sealed.seen(player), sealed.seen(rival)
    sealed.move(player, fitting(mine)[0])
    assert sealed.seen(rival) == theirs
    mine = sealed.seen(player)
    assert sealed.move(rival, OPEN).version == theirs.version + 1
    assert sealed.seen(player) == mine


def test_a_seat_that_never_opened_the_dice_plays_nothing_and_has_timed_out(sealed, player, rival, time):
    sealed.move(player, ROLL)
    sealed.move(rival, OPEN)
    time.passes(seconds=3601)
    assert sealed.seen().view.throw == 1
    assert [seat.timeouts for seat in sealed.seen().seats] == [0, 0, 1]


def test_a_sealed_race_under_way_at_the_deadline_may_finish(sealed, player, rival, time):
    sealed.move(player, ROLL)
    time.passes(seconds=3598)
    card = fitting(sealed.move(rival, OPEN))[0]
    time.passes(seconds=5)
    sealed.move(rival, card)
    time.passes(seconds=6)
    assert [(judged.seat, judged.ms) for judged in sealed.seen().view.last_throw.cards] == [(1, 5000)]
    assert sealed.seen().seats[1].timeouts == 0


def test_a_throw_counts_one_timeout_at_most(sealed, player, time):
    time.passes(seconds=3601)
    assert sealed.seen(player).view.rule is None
    time.passes(seconds=3600)
    assert sealed.seen().view.throw == 1
    assert [seat.timeouts for seat in sealed.seen().seats] == [1, 1, 1]

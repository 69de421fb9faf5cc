"""A hard bot at a real table: its search is a task, which these tests run or lose by hand."""

import random

import pytest
from django.db import connection

from games import schedule, tasks
from games.engine import bot_moves
from games.models import Match
from games.play import effects, searches
from games.play.child import ChildGone
from tests.matches import Table


@pytest.fixture
def queued(monkeypatch):
    """The arguments of each search that is asked for."""
    queued = []

    def enqueue(task, *arguments, queue=None, eta=None):
        if (task, queue) == (schedule.SEARCH, schedule.QUEUE_BOTS):
            queued.append(arguments)

    monkeypatch.setattr(effects, "enqueue", enqueue)
    return queued


@pytest.fixture
def table(transactional_db, queued, player):
    """A hard bot is to lead."""
    return Table("sticks", player, bots=2, level="hard", starter=2)


def played(table):
    return [event["seat"] for event in table.events("played")]


def in_place_of_the_child(monkeypatch, meanwhile):
    def run(bot, view, luck):
        meanwhile(view, luck)
        return bot.hunch(view, luck)

    monkeypatch.setattr(searches.child, "run", run)


def test_the_bot_moves_once_it_has_searched_and_seemed_to_think(table, queued, time):
    assert queued == [(table.id, 2, "hard")]
    tasks.search(*queued[0])
    assert played(table) == []
    time.passes(seconds=20)
    assert (played(table), len(queued)) == ([2], 1)


def test_a_search_holds_no_lock_and_gets_only_the_bots_view(table, queued, monkeypatch):
    seen = []
    in_place_of_the_child(monkeypatch, lambda view, _: seen.append((connection.in_atomic_block, view)))
    tasks.search(*queued[0])
    [(in_transaction, view)] = seen
    assert not in_transaction
    assert (type(view), view.seat, list(view.hand)) == (
        type(table.seen().view),
        2,
        table.match.state["hands"][2],
    )


def test_a_bots_luck_owes_nothing_to_the_match(table, queued, monkeypatch):
    draws, before = [], table.match.progress
    in_place_of_the_child(monkeypatch, lambda _, luck: draws.append(luck.random()))
    for _ in range(2):
        random.seed(0)
        Match.objects.update(progress=before)
        tasks.search(*queued[0])
    assert len(set(draws)) == 2


def test_a_doubled_search_makes_one_move(table, queued, settings, monkeypatch):
    settings.TABLEE_BOT_DELAY = 0
    twins = [queued[0]]
    in_place_of_the_child(monkeypatch, lambda *_: twins and tasks.search(*twins.pop()))
    tasks.search(*queued[0])
    tasks.search(*queued[0])
    assert (twins, played(table)) == ([], [2])


def test_an_answer_after_the_end_is_dropped(table, queued, player, time, monkeypatch):
    in_place_of_the_child(monkeypatch, lambda *_: table.resign(player))
    tasks.search(*queued[0])
    time.passes(seconds=30)
    assert (table.match.status, played(table)) == ("finished", [])


def test_a_search_that_a_pause_overtook_is_played_after_it(table, queued, time):
    table.agree("pause")
    tasks.search(*queued[0])
    time.passes(minutes=1)
    assert played(table) == []
    table.agree("resume")
    time.passes(seconds=10)
    assert (played(table), len(queued)) == ([2], 1)


def test_a_search_that_is_lost_is_asked_for_again(table, queued, time, monkeypatch):
    def die(*_):
        raise ChildGone

    with monkeypatch.context() as patch:
        in_place_of_the_child(patch, die)
        tasks.search(*queued.pop())
    time.passes(milliseconds=bot_moves.ASK_AGAIN_MS)
    tasks.search(*queued.pop())
    time.passes(seconds=1)
    assert played(table) == [2]


def test_with_no_worker_at_all_the_match_goes_on_and_the_log_says_why(table, time, caplog):
    time.passes(milliseconds=bot_moves.PATIENCE_MS - 100)
    assert played(table) == []
    time.passes(seconds=1)
    assert played(table) == [2]
    assert "moves without its search" in caplog.text


def test_while_redis_is_away_the_bot_does_not_wait_that_long(table, time, monkeypatch):
    monkeypatch.setattr(schedule.Breaker, "is_resting", True)
    time.passes(milliseconds=bot_moves.ASK_AGAIN_MS + 1)
    assert played(table) == [2]


def test_a_move_that_is_no_choice_takes_no_search(transactional_db, queued, player, time):
    table = Table("coloretto", player, bots=1, level="hard", starter=1)
    assert queued == []
    time.passes(seconds=6)
    assert (len(table.events("drew")), len(queued)) == (1, 1)

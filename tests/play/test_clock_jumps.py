"""The server's clock jumps, and is put right later."""

from datetime import timedelta

import pytest
from django.utils import timezone

from config.celery import make_app
from config.running import heartbeat
from config.running.beat import Scheduler
from games import schedule, tasks
from games.engine.commands.playing import MakeMove
from games.engine.values.progress import BankClock, MoveClock
from games.live.hub import Hub, Watcher
from games.models import Match
from games.models.times import now_ms
from games.play import outages, timers
from games.play.change import change
from games.tables.api.matches import STREAM
from games.tables.views import table as table_views
from tests.matches import Table, seconds_left
from tests.replay import replayed_scores

DRAW, PLACE = {"type": "draw"}, {"type": "place", "row": 0}
either_way = pytest.mark.parametrize("hours", [-1, 1, -24 * 200])


@pytest.fixture(autouse=True)
def site_is_up(player, monkeypatch):
    monkeypatch.setattr(outages, "own_heartbeat", outages.OwnHeartbeat())
    outages.note_web_running()


@pytest.fixture
def jump(time):
    """The heartbeat and the sweep each come once after it."""

    def jump(hours):
        time.jump(hours=hours)
        outages.note_web_running()
        timers.sweep()

    return jump


def timeouts(table):
    """It reads the row, so that the reading itself wakes nothing."""
    return sum(standing.get("timeouts", 0) for standing in table.match.progress["standings"])


@either_way
@pytest.mark.parametrize("clock", [MoveClock(60), BankClock(60)])
def test_a_clock_keeps_its_time_through_a_jump_and_its_mending(clock, hours, player, rival, time, jump):
    table = Table("coloretto", player, rival, clock=clock)
    time.passes(seconds=20)
    jump(hours)
    assert seconds_left(table) == 40
    time.passes(seconds=10)
    jump(-hours)
    assert (seconds_left(table), timeouts(table)) == (30, 0)


@either_way
def test_old_and_new_clocks_run_out_on_time_with_nobody_looking(hours, player, rival, time, jump):
    old = Table("coloretto", player, rival)
    jump(hours)
    new = Table("coloretto", player, rival)
    time.passes(seconds=59)
    assert (timeouts(old), timeouts(new)) == (0, 0)
    time.passes(seconds=2)
    assert (timeouts(old), timeouts(new)) == (1, 1)


def test_a_match_that_sleeps_through_many_jumps_gets_each_once(player, rival, time):
    table = Table("coloretto", player, rival)
    for hours in (1, -3, 1, -1, 5, -2):
        time.jump(seconds=5)
        outages.note_web_running()
        time.jump(hours=hours)
        outages.note_web_running()
    assert [seconds_left(table), seconds_left(table)] == [30, 30]


@either_way
def test_a_move_that_arrived_before_the_jump_and_beats_the_heartbeat_is_in_time(hours, player, rival, time):
    table = Table("coloretto", player, rival, clock=BankClock(60))
    version, arrived = table.seen().version, now_ms()
    time.jump(hours=hours)
    change(table.id, MakeMove(player.pk, DRAW, version), arrived=arrived)
    assert (table.match.moves.last().by, seconds_left(table)) == ("player", 60)


@either_way
def test_a_kept_copy_follows_a_jump_that_is_mended_between_two_beats(
    hours, transactional_db, player, rival, time
):
    outages.own_heartbeat.beat()
    table = Table("coloretto", player, rival, clock=BankClock(60))
    time.jump(hours=hours)
    version = table.move(player, DRAW).version
    time.jump(hours=-hours)
    change(table.id, MakeMove(player.pk, PLACE, version))
    outages.own_heartbeat.beat()
    assert (table.seen().waiting_on, seconds_left(table), timeouts(table)) == ([1], 60, 0)


def test_viewers_are_sent_the_new_deadline(player, rival, jump):
    table = Table("coloretto", player, rival)
    version = table.seen().version
    jump(-1)
    assert table.seen().version > version
    assert table.events("table.time_given_back") == []


def test_a_race_goes_on_to_a_record_that_replays(player, rival, time, jump):
    table = Table("kezao", player, rival, options={"points": 1})
    for hours in (-1, 1):
        table.move(player)
        time.passes(seconds=2)
        jump(hours)
    table.finish(time)
    assert replayed_scores(table) == [seat.score for seat in table.seen().seats]


def test_a_pause_keeps_its_clock(player, rival, time, jump):
    table = Table("coloretto", player, rival)
    time.passes(seconds=20)
    table.agree("pause")
    jump(-1)
    table.agree("resume")
    assert seconds_left(table) == 40


def test_patience_with_a_roll_call_ends_on_time(player, rival, time, jump):
    table = Table("coloretto", player, rival, ask_ready=True)
    jump(-1)
    time.passes(seconds=59)
    assert not table.seen().may_go_ahead
    time.passes(seconds=2)
    assert table.seen().may_go_ahead


def test_mail_leaves_on_time_after_a_setback(player, rival, time, jump, mailoutbox):
    table = Table("coloretto", player, rival, pace="correspondence")
    table.move(player)
    time.passes(seconds=60)
    jump(-1)
    time.passes(seconds=59)
    assert [mail for mail in mailoutbox if mail.to == [rival.email]] == []
    time.passes(seconds=2)
    [mail] = [mail for mail in mailoutbox if mail.to == [rival.email]]
    assert "It is your turn." in mail.body


def test_a_broken_match_rests_after_a_setback_as_after_any_deadline(player, rival, jump, caplog):
    table = Table("coloretto", player, rival)
    Match.objects.filter(pk=table.id).update(state={})
    jump(-1)
    timers.sweep()
    assert caplog.text.count("could not go on") == 1
    assert table.match.due_at == timezone.now() + timers.BROKEN_MATCH_REST


@either_way
def test_health_believes_only_a_sweep_since_the_jump(hours, client, time):
    tasks.sweep()
    time.jump(hours=hours)
    assert client.get("/healthz").json()["failing"] == ["timers"]
    tasks.sweep()
    assert client.get("/healthz").status_code == 200


@either_way
def test_beat_goes_on(hours, time, monkeypatch):
    scheduler, sent = Scheduler(make_app()), []
    monkeypatch.setattr(Scheduler, "producer", None)
    monkeypatch.setattr(scheduler, "apply_entry", lambda entry, producer: sent.append(entry.task))
    scheduler.tick()
    time.jump(hours=hours)
    end = timezone.now() + timedelta(seconds=10)
    while timezone.now() < end:
        time.jump(seconds=scheduler.tick() + 0.01)
    assert sent.count(schedule.SWEEP) in (3, 4)


def test_pages_reconnect_to_learn_the_time_and_programs_do_not(time, monkeypatch):
    monkeypatch.setattr(heartbeat, "hub", hub := Hub())
    monkeypatch.setattr(hub, "_on_loop", lambda work: work())
    watchers = [Watcher("table", 1, format, "en") for format in (table_views.PAGE, STREAM)]
    for watcher in watchers:
        hub.add(watcher)
    watch = heartbeat.ClockWatch()
    time.jump(hours=-1)
    watch.reconnect_pages_after_a_jump()
    assert [watcher.ended for watcher in watchers] == [True, False]

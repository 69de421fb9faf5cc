import pytest
from django.utils import timezone

from games import tasks
from games.engine.values.progress import BankClock, MoveClock
from games.models import Outage
from games.models.times import now_ms
from games.play import outages, timers
from games.tables import moves
from tests.matches import Table, seconds_left
from tests.replay import replayed_scores

ROLL = {"type": "roll", "dice": ["with", "with"]}


@pytest.fixture(autouse=True)
def site_is_up(player):
    outages.note_web_running()


@pytest.fixture
def outage(time):
    def outage(**length):
        time.jump(**length)
        outages.note_web_running()

    return outage


@pytest.mark.parametrize("clock", [MoveClock(60), BankClock(60)])
def test_every_outage_is_given_back_once(clock, player, rival, time, outage):
    table = Table("coloretto", player, rival, clock=clock)
    time.passes(seconds=20)
    outage(hours=3)
    time.passes(seconds=10)
    outage(days=100)
    timers.sweep()
    assert (seconds_left(table), table.seen().seats[0].timeouts) == (30, 0)
    time.passes(seconds=10)
    assert seconds_left(table) == 20


def test_a_short_silence_is_no_outage(player, rival, outage):
    table = Table("coloretto", player, rival)
    outage(seconds=6)
    assert (seconds_left(table), Outage.objects.count()) == (54, 0)


def test_a_worker_applies_no_deadline_and_sends_no_mail_while_the_web_is_down(
    player, rival, time, mailoutbox
):
    table = Table("coloretto", player, rival, pace="correspondence")
    steps = table.match.steps
    time.jump(days=3)
    timers.sweep()
    tasks.send_mail()
    assert (table.match.steps, mailoutbox) == (steps, [])


def test_a_move_that_beats_the_first_heartbeat_is_in_time(player, rival, time):
    table = Table("coloretto", player, rival)
    version = table.seen().version
    time.jump(hours=1)
    moves.make_move(table.id, player.pk, {"type": "draw"}, version)
    assert (table.match.moves.last().by, seconds_left(table)) == ("player", 60)


def test_an_outage_from_before_the_match_gives_it_nothing(player, rival, outage):
    outage(hours=1)
    assert seconds_left(Table("coloretto", player, rival)) == 60


def test_an_outage_during_a_pause_is_not_given_back_twice(player, rival, outage):
    table = Table("coloretto", player, rival)
    table.agree("pause")
    outage(hours=1)
    table.agree("resume")
    assert seconds_left(table) == 60


@pytest.mark.parametrize("pace", ["live", "correspondence"])
def test_a_race_that_an_outage_cut_is_void(pace, player, rival, time, outage):
    table = Table("kezao", player, rival, pace=pace, options={"points": 1})
    table.move(player, ROLL)
    time.passes(seconds=2)
    view = table.seen().view
    table.move(
        player, {"type": "play", "card": next(card.id for card in view.hand if view.rule.admits(card))}
    )
    outage(seconds=30)
    view = table.seen().view
    assert (view.phase, view.roller, view.throw, view.hand_sizes) == ("roll", 0, 0, (7, 7))
    table.finish(time)
    assert replayed_scores(table) == [seat.score for seat in table.seen().seats]


def test_a_sealed_throw_in_which_nobody_was_racing_stands(player, rival, time, outage):
    table = Table("kezao", player, rival, pace="correspondence")
    table.move(player, ROLL)
    time.passes(seconds=11)
    outage(hours=1)
    assert (table.seen().view.phase, table.seen().waiting_on) == ("race", [1])


def test_a_process_trusts_its_own_heartbeat_only_while_it_is_fresh(
    time, outage, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(outages, "own_heartbeat", outages.OwnHeartbeat())
    outages.own_heartbeat.beat()
    with django_assert_num_queries(0):
        assert outages.last_outage_ended(timezone.now()) is None
    outage(seconds=7)
    assert outages.last_outage_ended(timezone.now()) == timezone.now()


def test_a_worker_applies_no_timeout_in_the_first_seconds_of_an_outage(player, rival, time, outage):
    table = Table("coloretto", player, rival, clock=BankClock(3))
    time.jump(seconds=4)
    timers.sweep()
    outage(minutes=1)
    assert (table.seen().status, seconds_left(table)) == ("playing", 3)


def test_a_worker_looks_again_at_once_and_applies_it_after_the_next_heartbeat(
    player, rival, time, monkeypatch
):
    table, waits = Table("coloretto", player, rival, clock=MoveClock(3)), []
    monkeypatch.setattr(timers.countdowns, "start", lambda match_id, due_ms: waits.append(due_ms - now_ms()))
    time.jump(seconds=4)
    timers.wake(table.id)
    outages.note_web_running()
    timers.wake(table.id)
    assert (waits, table.seen().seats[0].timeouts) == ([timers.LOOK_AGAIN_MS], 1)


def test_a_process_that_serves_the_web_waits_for_no_heartbeat(player, rival, time, monkeypatch):
    monkeypatch.setattr(outages, "own_heartbeat", outages.OwnHeartbeat())
    outages.own_heartbeat.beat()
    table = Table("coloretto", player, rival, clock=MoveClock(2))
    time.jump(seconds=2.1)
    timers.sweep()
    assert table.seen().seats[0].timeouts == 1


def test_a_bot_waits_for_no_heartbeat(player, time):
    table = Table("sticks", player, bots=2, starter=2, clock=MoveClock(60))
    time.jump(seconds=5)
    timers.sweep()
    assert table.seen().waiting_on == [0]

"""The tasks that ring when a match is due."""

import pytest
from celery import current_app
from kombu.exceptions import OperationalError

from games import faults, schedule
from games.play import timers
from tests.matches import Table


@pytest.fixture
def sent(monkeypatch):
    """The minute at which each is to ring."""
    sent = []
    monkeypatch.setattr(current_app, "send_task", lambda *task, eta, queue: sent.append(eta.minute))
    return sent


@pytest.fixture
def table(player, rival, time, sent):
    """Its turn ends in five seconds."""
    table = Table("coloretto", player, rival)
    time.jump(seconds=55)
    return table


def test_sweeps_set_one_countdown_for_each_deadline(table, time, sent):
    timers.sweep()
    time.jump(seconds=3)
    timers.sweep()
    assert sent == [1]

    time.passes(seconds=4)
    time.jump(seconds=55)
    timers.sweep()
    assert sent == [1, 2]


def test_a_countdown_that_the_broker_refused_is_set_by_the_next_sweep(table, time, sent, monkeypatch):
    def refuse(*task, **options):
        raise OperationalError("Connection refused")

    with monkeypatch.context() as fault:
        fault.setattr(current_app, "send_task", refuse)
        fault.setattr(schedule, "redis_breaker", schedule.Breaker())
        fault.setattr(faults, "redis", faults.Fault("Redis", ""))
        timers.sweep()
    time.jump(seconds=3)
    timers.sweep()
    assert sent == [1]

"""A process ends within 5 s of SIGINT or SIGTERM, whatever its threads are waiting for."""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer

from celery import signals

from games.play.child import child
from games.puzzles.workshop import workshop

PATIENCE_SECONDS = 3
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_running_tasks: set[str] = set()


class _Stop(SystemExit):
    pass


@signals.task_prerun.connect
def _note_task_began(task_id: str, **kwargs: object) -> None:
    _running_tasks.add(task_id)


@signals.task_postrun.connect
def _note_task_ended(task_id: str, **kwargs: object) -> None:
    _running_tasks.discard(task_id)


@contextmanager
def until_a_signal() -> Iterator[None]:
    # uvicorn raises the signal again once it has stopped, and that is no failure.
    for stop in STOP_SIGNALS:
        signal.signal(stop, _stop)
    try:
        yield
    except _Stop:
        # A mail that is cut short would be sent twice.
        while _running_tasks:
            time.sleep(0.01)
        # Python's own way out closes the workers' pools under them, which they log as a crash.
        os._exit(0)


def begin_to_stop() -> None:
    child.stop()
    workshop.child.stop()
    # The timer ends the process even if a hanging mail server or database holds one of its threads.
    last_resort = Timer(PATIENCE_SECONDS, os._exit, [0])
    last_resort.daemon = True
    last_resort.start()


def _stop(*signal_and_frame: object) -> None:
    # A second signal would cut short the stopping itself.
    for stop in STOP_SIGNALS:
        signal.signal(stop, signal.SIG_IGN)
    begin_to_stop()
    raise _Stop

"""A process ends within 5 s of SIGINT or SIGTERM, whatever its threads are waiting for."""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer

from celery.worker import state

from games.play.child import child

PATIENCE_SECONDS = 3


class _Stop(SystemExit):
    pass


@contextmanager
def until_a_signal() -> Iterator[None]:
    # uvicorn raises the signal again once it has stopped, and that is no failure.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, _stop)
    try:
        yield
    except _Stop:
        # A mail that is cut short would be sent twice.
        while state.active_requests:
            time.sleep(0.01)
        # Python's own way out closes the workers' pools under them, which they log as a crash.
        os._exit(0)


def begin_to_stop() -> None:
    child.stop()
    # For a thread that a hanging mail server or database holds.
    last_resort = Timer(PATIENCE_SECONDS, os._exit, [0])
    last_resort.daemon = True
    last_resort.start()


def _stop(*signal_and_frame: object) -> None:
    # A second signal would cut short the stopping itself.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    begin_to_stop()
    raise _Stop

"""A process ends within 5 s of SIGINT or SIGTERM, whatever its threads are waiting for."""

import os
import signal
import sys
from threading import Timer

from games.play.child import child

PATIENCE_SECONDS = 3


def stop_on_signals() -> None:
    # uvicorn raises the signal again once it has stopped, and that is no failure.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, _stop)


def begin_to_stop() -> None:
    child.stop()
    # Python would wait for a thread that a hanging mail server or database holds.
    last_resort = Timer(PATIENCE_SECONDS, os._exit, [0])
    last_resort.daemon = True
    last_resort.start()


def _stop(*signal_and_frame: object) -> None:
    # A second signal would cut short the stopping itself.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    begin_to_stop()
    sys.exit(0)

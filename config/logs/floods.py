"""Filters that keep a fault, or a visitor, from filling the log."""

import logging
import time
from dataclasses import dataclass
from threading import Lock

import redis
from celery.beat import SchedulingError
from kombu.exceptions import OperationalError

from games import faults

BURST, WINDOW_SECONDS = 5, 60
_REDIS_IS_AWAY = (redis.ConnectionError, redis.TimeoutError, OperationalError, SchedulingError)


class FoldIntoFaults(logging.Filter):
    """Django and Celery would write a traceback for each request and task that meets the same fault."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if faults.is_database_fault(error):
            faults.database.note(error)
            return False
        if record.name.startswith(("celery", "kombu")):
            # Celery gives the error either as the record's exception or as an argument of its message.
            for cause in (error, *(record.args or ())):
                if isinstance(cause, _REDIS_IS_AWAY):
                    faults.redis.note(cause)
                    return False
        # A 503 with no exception comes from /healthz, which a monitor asks over and over.
        return error is not None or getattr(record, "status_code", None) != 503


@dataclass
class _Tally:
    since: float
    count: int = 0


class Throttle(logging.Filter):
    """Lets through a few a minute of each kind, and then says how many it left out."""

    def __init__(self) -> None:
        super().__init__()
        self._tallies: dict[object, _Tally] = {}
        self._lock = Lock()

    def filter(self, record: logging.LogRecord) -> bool:
        # A record's kind is its place in the code, and not its words, which a visitor may choose.
        kind = (record.name, record.pathname, record.lineno, record.exc_info and record.exc_info[0])
        now = time.monotonic()
        with self._lock:
            tally = self._tallies.setdefault(kind, _Tally(now))
            if now - tally.since >= WINDOW_SECONDS:
                record.repeats = max(tally.count - BURST, 0)
                tally.since, tally.count = now, 0
            tally.count += 1
            return tally.count <= BURST

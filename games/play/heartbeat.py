"""What each web process does every two seconds, without Celery."""

import logging
import time
from collections.abc import Callable
from threading import Thread

from django.db import DatabaseError, close_old_connections

from games.play.outages import note_web_running
from games.play.sweep import sweep, timers_are_running
from games.schedule import redis_breaker

HEARTBEAT_SECONDS = 2

logger = logging.getLogger(__name__)


def start_heartbeat() -> None:
    # A thread each, or a long sweep would pass for an outage.
    for work in (note_web_running, _sweep_if_celery_does_not):
        Thread(target=_repeat, args=[work], name=work.__name__, daemon=True).start()


def _sweep_if_celery_does_not() -> None:
    if redis_breaker.is_resting or not timers_are_running():
        sweep()


def _repeat(work: Callable[[], object]) -> None:
    while True:
        try:
            close_old_connections()
            work()
        except DatabaseError as error:
            logger.warning("The database does not answer (%s).", error)
        time.sleep(HEARTBEAT_SECONDS)

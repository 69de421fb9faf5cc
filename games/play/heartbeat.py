"""What each web process does every two seconds, without Celery."""

import logging
import time
from threading import Thread

from django.db import DatabaseError, close_old_connections

from games.play.sweep import sweep, timers_are_running
from games.schedule import redis_breaker

HEARTBEAT_SECONDS = 2

logger = logging.getLogger(__name__)


def start_heartbeat() -> None:
    Thread(target=_run, name="heartbeat", daemon=True).start()


def _run() -> None:
    while True:
        try:
            close_old_connections()
            if redis_breaker.is_resting or not timers_are_running():
                sweep()
        except DatabaseError as error:
            logger.warning("The database does not answer (%s).", error)
        time.sleep(HEARTBEAT_SECONDS)

"""What each web process does every second or two, without Celery."""

import logging
import shutil
import time
from asyncio import AbstractEventLoop
from collections.abc import Callable
from threading import Thread

from django.conf import settings
from django.db import close_old_connections, connection

from accounts.mail.server import sends_mail
from config.running.secret_key import follow_secret_key
from config.web.threads import wait_for_an_answer
from games import faults
from games.live.gaps import fill_gaps
from games.live.hub import hub
from games.play.outages import own_heartbeat
from games.play.timers import sweep, timers_are_running
from games.schedule import redis_breaker

HEARTBEAT_SECONDS = 2
# With Redis, workers may run apart from the web. They hold each timeout until the next beat.
QUICK_HEARTBEAT_SECONDS = 1
ROOM_TO_PLAY = 2**20
SMALLEST_JUMP_SECONDS = 2

logger = logging.getLogger(__name__)


def start_heartbeat(loop: AbstractEventLoop) -> None:
    def beat() -> None:
        # Time in which the site answers nobody is an outage, even though the process lives.
        wait_for_an_answer(loop)
        _beat()

    # A thread each, or a long sweep would pass for an outage.
    _start(beat, QUICK_HEARTBEAT_SECONDS if settings.REDIS_URL else HEARTBEAT_SECONDS)
    _start(_sweep_if_celery_does_not, HEARTBEAT_SECONDS)
    _start(follow_secret_key, QUICK_HEARTBEAT_SECONDS)
    _start(ClockWatch().reconnect_pages_after_a_jump, 1)
    if settings.REDIS_URL:
        _start(fill_gaps, HEARTBEAT_SECONDS)


def _start(work: Callable[[], object], seconds: int) -> None:
    Thread(target=_repeat, args=[work, seconds], name=work.__name__, daemon=True).start()


def _beat() -> None:
    # A heartbeat may still fit on a disk that has no room for a move, and the clocks would then run on.
    if connection.vendor == "sqlite" and _disk_is_full():
        faults.database.note("under 1 MB is free on the data folder's disk")
    else:
        own_heartbeat.beat()
        faults.database.note_success()
        # Tables are drawn with no query, so this is how they learn of mail that another process set up.
        sends_mail()


def _disk_is_full() -> bool:
    try:
        disk = shutil.disk_usage(settings.TABLEE_DATA)
    except FileNotFoundError:
        return False  # The heartbeat itself then fails, and says why.
    # Some network file systems give zeros.
    return disk.total > 0 and disk.free < ROOM_TO_PLAY


def _sweep_if_celery_does_not() -> None:
    if redis_breaker.is_resting or not timers_are_running():
        sweep()


class ClockWatch:
    """A page counts down from the server's time, which it is told anew when it connects again."""

    def __init__(self) -> None:
        self._setting = time.time() - time.monotonic()

    def reconnect_pages_after_a_jump(self) -> None:
        before, self._setting = self._setting, time.time() - time.monotonic()
        if abs(jump := self._setting - before) > SMALLEST_JUMP_SECONDS:
            logger.warning("The clock has jumped by %+d s, or the computer has slept.", round(jump))
            hub.end_streams_if(lambda watcher: watcher.format.hears_nudges)


def _repeat(work: Callable[[], object], seconds: int) -> None:
    while True:
        try:
            close_old_connections()
            work()
        except Exception:
            logger.exception("%s failed, and will be tried again.", work.__name__)
        time.sleep(seconds)

"""The tasks by name, so that they can be queued without importing them."""

import time
from datetime import datetime

from celery import current_app
from django.conf import settings
from kombu.exceptions import OperationalError
from redis import RedisError

from games import faults

# Nothing on the timers' queue waits for another server, so that a slow one never holds up a throw.
QUEUE_TIMERS, QUEUE_MAIL, QUEUE_BOTS = "timers", "mail", "bots"
SWEEP = "games.sweep"
WAKE = "games.wake"
SEARCH = "games.search"
HINT = "games.hint"
REVIEW = "games.review"
RESUME_REVIEWS = "games.resume_reviews"
SEND_MAIL = "games.send_mail"
SEND_PUSH = "games.send_push"
RUN_TOURNAMENTS = "games.run_tournaments"
END_HOLIDAYS = "games.end_holidays"
TIDY = "games.tidy"
SWEEP_SECONDS = 3
# Beat sends each of these tasks every so many seconds, to the queue that is named.
PERIODIC = {
    SWEEP: (SWEEP_SECONDS, QUEUE_TIMERS),
    SEND_MAIL: (2, QUEUE_MAIL),
    # This task only hands the pushes to other threads. On the mail queue, a slow mail server would delay it.
    SEND_PUSH: (1, QUEUE_TIMERS),
    RESUME_REVIEWS: (10, QUEUE_BOTS),
    # Pairing a large round takes a second, for which no timer should wait.
    RUN_TOURNAMENTS: (1, QUEUE_BOTS),
    END_HOLIDAYS: (5, QUEUE_BOTS),
    TIDY: (3600, QUEUE_MAIL),
}


class Breaker:
    """Leaves Redis alone for a moment after it failed, so that each move does not wait for it anew."""

    REST_SECONDS = 5

    def __init__(self) -> None:
        self._rests_until = 0.0

    @property
    def is_resting(self) -> bool:
        return time.monotonic() < self._rests_until

    def trip(self, error: Exception) -> None:
        faults.redis.note(error)
        self._rests_until = time.monotonic() + self.REST_SECONDS


redis_breaker = Breaker()


def enqueue(task: str, *arguments: object, eta: datetime | None = None, queue: str = QUEUE_TIMERS) -> bool:
    """Says whether the task was sent. A dead broker is no error: the sweep finds what the task would do."""
    if settings.REDIS_URL and redis_breaker.is_resting:
        return False
    try:
        current_app.send_task(task, arguments, eta=eta, queue=queue)
    except (OperationalError, RedisError, OSError) as error:
        redis_breaker.trip(error)
        return False
    return True

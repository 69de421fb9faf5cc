"""Sending the pushes that are due. Each service has threads of its own, so a slow one holds up no other."""

import logging
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import NamedTuple

from django.db import connection
from django.utils import timezone

from games.models import Notice
from games.notices import outbox
from games.notices.push.services import service_of
from games.notices.push.transport import Push

THREADS_PER_SERVICE = 4
# This only keeps the queues short. The outbox's claims keep two threads from sending the same push.
_queued: set[int] = set()

logger = logging.getLogger(__name__)


class Recipient(NamedTuple):
    user_id: int
    device_id: int
    endpoint: str


def start_due() -> None:
    """It waits for no service, so the timers' queue can run it."""
    for recipient in due():
        if recipient.device_id not in _queued:
            _queued.add(recipient.device_id)
            _threads_of(service_of(recipient.endpoint)).submit(_work, recipient)


def due() -> list[Recipient]:
    notices = Notice.objects.filter(due_at__lte=timezone.now())
    new = notices.unaddressed().filter(user__push_devices__isnull=False)
    for user_id in list(new.values_list("user", flat=True).distinct()):
        outbox.address(user_id)
    rows = notices.exclude(device=None).values_list("user", "device", "device__endpoint")
    return [Recipient(*row) for row in rows.distinct()]


def send_to(recipient: Recipient) -> None:
    outbox.deliver(partial(Push, device_id=recipient.device_id), recipient.user_id, recipient.device_id)


@cache
def _threads_of(service: str | None) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(THREADS_PER_SERVICE, "push")


def _work(recipient: Recipient) -> None:
    try:
        send_to(recipient)
    except Exception:
        # A pool would keep the error to itself.
        logger.exception("A push to user %d failed.", recipient.user_id)
    finally:
        _queued.discard(recipient.device_id)
        connection.close()

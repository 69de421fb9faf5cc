"""Taking what is due to its transport. No transaction is open while another server is spoken to.

A notice is written once. Before it is sent, it is copied for each of its reader's devices, so that the
mailbox and each device succeed, fail and try again by themselves.
"""

import logging
from collections.abc import Callable, Sequence
from copy import copy
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone, translation

from accounts.acting import hold
from accounts.mail.refused import RefusedAddress
from accounts.models import User
from games.models import Notice, PushDevice
from games.notices.mail import Mail
from games.notices.sending import CLAIM, FIRST_RETRY, send
from games.notices.transport import NotYet, Transport, Unreachable
from games.play.outages import site_is_down

LAST_RETRY = timedelta(minutes=30)
MOST_FAILURES = 150  # about three days

logger = logging.getLogger(__name__)


def send_due() -> None:
    """Sends the mail."""
    due = Notice.objects.filter(due_at__lte=timezone.now(), device=None)
    for user_id in list(due.values_list("user", flat=True).distinct()):
        deliver(Mail, user_id)


def deliver(transport_for: Callable[[User], Transport], user_id: int, device_id: int | None = None) -> None:
    """Sends what is due to one device, or else to the player's mailbox."""
    # An outage makes a notice's links dead and its deadlines wrong.
    if site_is_down() or not (claimed := _claim(user_id, device_id)):
        return
    transport = None
    try:
        transport = transport_for(reader := claimed[0].user)
        with translation.override(reader.language), timezone.override(reader.zone):
            send(transport, claimed)
    except Unreachable:
        # The next round treats these notices like those of somebody who has no address.
        Notice.objects.among(claimed).update(failures=0, last_error="")
    except NotYet as wait:
        Notice.objects.among(claimed).filter(due_at__lt=wait.until).update(due_at=wait.until)
    except Exception as error:
        if transport and isinstance(error, OSError):
            transport.note_failure(error)
        else:
            logger.warning("A notice to user %d failed (%s).", user_id, type(error).__name__, exc_info=error)
        _retry_later(claimed, error)
    finally:
        Notice.objects.among(claimed).update(claimed_until=None)


def try_everybody_again() -> None:
    """A new mail server may take what the last one failed to send, or refused."""
    RefusedAddress.objects.all().delete()
    failed = Notice.objects.filter(failures__gt=0, device=None)
    failed.update(due_at=timezone.now(), failures=0, last_error="")


@transaction.atomic
def address(user_id: int) -> None:
    """Copies the player's new notices for each of their devices. The original is then the mailbox's."""
    theirs = Notice.objects.filter(user=user_id).unaddressed()
    if not theirs.exists():
        return
    hold([user_id])
    new = list(theirs.select_for_update().order_by("pk"))
    for device in PushDevice.objects.select_for_update(no_key=True).filter(user=user_id).order_by("pk"):
        copy_for(device, new)
    Notice.objects.among(new).filter(transport=Notice.By.PUSH).delete()
    Notice.objects.among(new).update(transport=Notice.By.MAIL)


def copy_for(device: PushDevice, notices: Sequence[Notice]) -> None:
    copies = [copy(notice) for notice in notices]
    for one in copies:
        one.pk, one.transport, one.device = None, Notice.By.PUSH, device
        one.claimed_until, one.failures, one.last_error = None, 0, ""
    Notice.objects.bulk_create(copies)


@transaction.atomic
def _claim(user_id: int, device_id: int | None = None) -> list[Notice]:
    """Claims all of a mailbox's or a device's notices or none, so that two workers cannot both send."""
    address(user_id)
    now, by = timezone.now(), Notice.By.PUSH if device_id else Notice.By.MAIL
    theirs = Notice.objects.filter(user=user_id, transport=by, device=device_id)
    notices = list(theirs.select_for_update().order_by("pk"))
    taken = any(notice.claimed_until and notice.claimed_until > now for notice in notices)
    if taken or not any(notice.due_at <= now for notice in notices):
        return []
    Notice.objects.among(notices).update(claimed_until=now + CLAIM)
    return notices


def _retry_later(notices: Sequence[Notice], error: Exception) -> None:
    failures, now = max(notice.failures for notice in notices), timezone.now()
    wait = min(FIRST_RETRY * 2 ** min(failures, 10), LAST_RETRY)
    said = f"{type(error).__name__}: {error!s:.150}".replace("\0", "")
    rows = Notice.objects.among(notices)
    rows.filter(due_at__lte=now).update(due_at=now + wait, failures=F("failures") + 1, last_error=said)
    rows.filter(failures__gt=MOST_FAILURES).delete()

"""Sending the invitations that are due. The host never learns which of them were held back, or why."""

import logging
from datetime import timedelta

from django.db.models import F, Q
from django.utils import timezone, translation

from accounts.mail.refused import blames_recipient
from accounts.models import User
from accounts.preferences import MailMode
from games import faults
from games.invitations.letter import letter
from games.models import Block, MailInvitation, Status
from games.models.sight import sight_for
from games.play import reading
from games.play.outages import site_is_down

MOST_A_DAY_FOR_A_MAILBOX = 3
KEPT = timedelta(days=3)
# The players' own mail shares the queue, and must not wait behind a long row of these.
AT_A_TIME = 5
# A claim outlasts any talk with a mail server. If the worker dies, another takes over once it expires.
CLAIM = timedelta(minutes=2)
FIRST_RETRY, LAST_RETRY = timedelta(seconds=30), timedelta(minutes=30)

logger = logging.getLogger(__name__)


def send_due() -> None:
    due = MailInvitation.objects.filter(due_at__lte=timezone.now()).order_by("due_at", "pk")
    for queued in due.select_related("mailbox")[:AT_A_TIME]:
        if site_is_down():
            return
        row = MailInvitation.objects.filter(pk=queued.pk)
        if not row.filter(due_at=queued.due_at).update(due_at=timezone.now() + CLAIM):
            continue
        try:
            with translation.override(queued.language):
                was_sent = _send(queued)
        except Exception as error:
            _note(error)
            wait = min(FIRST_RETRY * 2 ** min(queued.failures, 10), LAST_RETRY)
            row.update(due_at=timezone.now() + wait, failures=F("failures") + 1)
            return
        row.update(due_at=None, sent_at=timezone.now() if was_sent else None)


def forget_old() -> None:
    MailInvitation.objects.filter(created_at__lt=timezone.now() - KEPT).delete()


def _send(queued: MailInvitation) -> bool:
    sight = sight_for(reading.read(queued.match_id), queued.host_id)
    has_room = sight.status == Status.OPEN and not all(seat.name for seat in sight.seats)
    if not (has_room and _is_welcome(queued)):
        return False
    try:
        letter(queued, sight).send()
    except OSError as error:
        if not blames_recipient(error):
            raise
        return False
    faults.mail.note_success()
    return True


def _is_welcome(queued: MailInvitation) -> bool:
    lately = queued.mailbox.invitations.filter(sent_at__gt=timezone.now() - timedelta(days=1))
    owners = User.objects.filter(emailaddress__email=queued.address, emailaddress__verified=True)
    unwilling = Q(mail_mode=MailMode.NEVER) | Q(pk__in=Block.objects.apart_from(queued.host_id))
    is_flooded = lately.count() >= MOST_A_DAY_FOR_A_MAILBOX
    return not (queued.mailbox.refuses_invitations or is_flooded or owners.filter(unwilling).exists())


def _note(error: Exception) -> None:
    # An SMTP error is an OSError. Its text may quote the address, which is kept out of the log.
    if isinstance(error, OSError):
        faults.mail.note(f"{type(error).__name__}, for an invitation")
    else:
        logger.warning("An invitation could not be mailed (%s).", type(error).__name__, exc_info=error)

"""Sending what is due. No transaction is open while the mail server is spoken to."""

import logging
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from functools import cache
from typing import TypeAlias
from uuid import NAMESPACE_OID, uuid4, uuid5

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone, translation

from accounts.mail.refused import RefusedAddress, blames_recipient
from accounts.models import User
from accounts.preferences import MailMode
from games import faults
from games.models import Notice
from games.models.snapshot import Snapshot
from games.notices.letters import letter
from games.notices.messages import message_letter
from games.notices.pending import PendingNotice, still_pending
from games.notices.timing import end_of_quiet_hours, moment_for, moment_without_deadline
from games.notices.tournaments import tournament_letter
from games.play import reading
from games.play.outages import site_is_down

Reader: TypeAlias = Callable[[str], Snapshot]

# A claim outlasts any talk with a mail server. If the worker dies, another takes over once it expires.
CLAIM = timedelta(minutes=2)
FIRST_RETRY, LAST_RETRY = timedelta(seconds=5), timedelta(minutes=30)
MOST_FAILURES = 150  # about three days
# What is held back is looked at this often, in case the player has changed their settings.
LONGEST_HOLD = timedelta(minutes=30)

logger = logging.getLogger(__name__)


def send_due() -> None:
    due = Notice.objects.filter(due_at__lte=timezone.now())
    for user_id in list(due.values_list("user", flat=True).distinct()):
        # An outage makes a mail's links dead and its deadlines wrong, and can begin during this loop.
        if site_is_down():
            return
        if claimed := _claim(user_id):
            try:
                # A sight already has words, such as “(guest)” after a name.
                with translation.override(claimed[0].user.language):
                    _send(claimed, cache(reading.read))
            except Exception as error:
                _retry_later(claimed, error)
            finally:
                _rows(claimed).update(claimed_until=None)


def try_everybody_again() -> None:
    """A new mail server may take what the last one failed to send, or refused."""
    RefusedAddress.objects.all().delete()
    Notice.objects.filter(failures__gt=0).update(due_at=timezone.now(), failures=0, last_error="")


@transaction.atomic
def _claim(user_id: int) -> list[Notice]:
    """Claims all of a player's notices or none, so that two workers cannot each send them a mail."""
    now = timezone.now()
    notices = list(Notice.objects.select_for_update().filter(user=user_id).order_by("pk"))
    taken = any(notice.claimed_until and notice.claimed_until > now for notice in notices)
    if taken or not any(notice.due_at <= now for notice in notices):
        return []
    _rows(notices).update(claimed_until=now + CLAIM)
    return notices


def _send(notices: Sequence[Notice], read: Reader) -> None:
    reader, now = notices[0].user, timezone.now()
    addresses = EmailAddress.objects.filter(user=reader, verified=True, refusal=None)
    address = addresses.order_by("-primary").first()
    # Somebody who is shut out cannot read on the site why, so that one mail goes whatever they chose.
    if not address or (reader.is_active and reader.mail_mode == MailMode.NEVER):
        _keep_only_running_turns(notices, read, now)
        return
    try:
        _send_to(address.email, notices, read, now)
    except OSError as error:
        if not blames_recipient(error):
            raise
        logger.info("The address of user %d refuses mail. The site tells them so.", reader.pk)
        RefusedAddress.objects.get_or_create(address=address)
        # The next round treats these notices like those of somebody who has no address.
        _rows(notices).update(failures=0, last_error="")


def _send_to(address: str, notices: Sequence[Notice], read: Reader, now: datetime) -> None:
    reader = notices[0].user
    _send_messages([notice for notice in notices if notice.message_id], reader, address, now)
    if not reader.is_active:
        _rows(notices).filter(message=None).delete()
        return
    _send_tournaments([notice for notice in notices if notice.tournament_id], reader, address, now)
    notices = [notice for notice in notices if notice.match_id]
    applying = _applying(notices, read)
    _rows(notices).exclude(pk__in=[pending.notice.pk for pending in applying]).delete()
    ready = _ready(applying, reader, now)
    if not ready:
        return
    if not (reader.mail_mode == MailMode.UNTIL_VISIT and reader.mailed_since_visit):
        letter(reader, address, ready, _key_of([pending.notice for pending in ready])).send()
        faults.mail.note_success()
        User.objects.filter(pk=reader.pk).update(mailed_since_visit=True)
    _rows([pending.notice for pending in ready]).delete()


def _applying(notices: Sequence[Notice], read: Reader) -> list[PendingNotice]:
    # Resuming announces a turn anew, while its first warning may still be waiting.
    latest = {(notice.match_id, notice.kind): notice for notice in notices}.values()
    return [pending for notice in latest if (pending := still_pending(notice, read(str(notice.match_id))))]


def _keep_only_running_turns(notices: Sequence[Notice], read: Reader, now: datetime) -> None:
    """Somebody who gets no mail keeps these, as they may yet verify an address or ask for mail in time."""
    turns = [notice for notice in notices if notice.kind in (Notice.Kind.TURN, Notice.Kind.WARNING)]
    kept = []
    for pending in _applying(turns, read):
        if deadline := pending.sight.your_deadline:
            kept.append(pending.notice.pk)
            hold = min(max((deadline - now) / 4, FIRST_RETRY), LONGEST_HOLD)
            _rows([pending.notice]).update(due_at=now + hold)
    _rows(notices).exclude(pk__in=kept).delete()


def _send_messages(notices: Sequence[Notice], reader: User, address: str, now: datetime) -> None:
    due = _rows(notices).filter(due_at__lte=now)
    if (later := end_of_quiet_hours(reader, now)) > now:
        due.update(due_at=min(later, now + LONGEST_HOLD))
    elif messages := [notice.message for notice in due.select_related("message__deed") if notice.message]:
        message_letter(reader, address, messages, _key_of(list(due))).send()
        faults.mail.note_success()
        due.delete()


def _send_tournaments(notices: Sequence[Notice], reader: User, address: str, now: datetime) -> None:
    ready = []
    for notice in (notice for notice in notices if notice.due_at <= now):
        if (later := moment_without_deadline(reader, notice.created_at, now)) > now:
            _rows([notice]).update(due_at=min(later, now + LONGEST_HOLD))
        else:
            ready.append(notice)
    is_wanted = ready and not (reader.mail_mode == MailMode.UNTIL_VISIT and reader.mailed_since_visit)
    if is_wanted and (mail := tournament_letter(reader, address, ready, _key_of(ready))):
        mail.send()
        faults.mail.note_success()
    _rows(ready).delete()


def _key_of(notices: Sequence[Notice]) -> str:
    """Names the mail that tells these notices. Their ids would not do, since a restore reuses them."""
    fresh = uuid4()
    _rows(notices).filter(mail_key=None).update(mail_key=fresh)
    keys = sorted(f"{notice.pk}:{notice.mail_key or fresh}" for notice in notices)
    return uuid5(NAMESPACE_OID, " ".join(keys)).hex


def _ready(applying: Sequence[PendingNotice], reader: User, now: datetime) -> list[PendingNotice]:
    """Gives the notices that go now, and puts off the rest."""
    moments = {pending.notice.pk: moment_for(pending, reader, now) for pending in applying}
    # Notices a few moments apart make one mail: the first waits for the last.
    gathering = timedelta(seconds=min(settings.TABLEE_NOTICE_DELAY / 2, 30))
    first = min(moments.values(), default=now)
    leaves = max((moment for moment in moments.values() if moment <= first + gathering), default=now)
    ready = [pending for pending in applying if leaves <= now and moments[pending.notice.pk] <= now]
    # A warning that breaks the quiet hours takes with it the turn's own notice, which was held.
    warned = {pending.sight.id for pending in ready if pending.notice.kind == Notice.Kind.WARNING}
    ready += [
        pending
        for pending in applying
        if pending not in ready
        and pending.sight.id in warned
        and pending.ripe_at <= now
        and not pending.notice.lead
    ]
    for pending in applying:
        if pending not in ready:
            look_again = min(max(moments[pending.notice.pk], leaves), now + LONGEST_HOLD)
            _rows([pending.notice]).update(due_at=look_again)
    return ready


def _retry_later(notices: Sequence[Notice], error: Exception) -> None:
    # An SMTP error is an OSError. Its text may quote the address, which is kept out of the log.
    cause = type(error).__name__
    if isinstance(error, OSError):
        faults.mail.note(f"{cause}, for user {notices[0].user_id}")
    else:
        logger.warning("Mail to user %d failed (%s).", notices[0].user_id, cause, exc_info=error)
    failures, now = max(notice.failures for notice in notices), timezone.now()
    wait = min(FIRST_RETRY * 2 ** min(failures, 10), LAST_RETRY)
    tried = _rows(notices).filter(due_at__lte=now)
    tried.update(
        due_at=now + wait, failures=F("failures") + 1, last_error=f"{cause}: {error!s:.150}".replace("\0", "")
    )
    _rows(notices).filter(failures__gt=MOST_FAILURES).delete()


def _rows(notices: Sequence[Notice]) -> QuerySet[Notice]:
    return Notice.objects.filter(pk__in=[notice.pk for notice in notices])

"""Which of a reader's notices go now, which wait and which are dropped. Every transport has these rules."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from functools import cache
from typing import TypeAlias

from django.conf import settings
from django.utils import timezone
from django.utils.translation import ngettext

from games.chat.unread import unread_counts
from games.models import Notice
from games.models.snapshot import Snapshot
from games.notices.letters import match_section
from games.notices.pending import PendingNotice, still_pending
from games.notices.timing import moment_for, moment_without_deadline
from games.notices.topics import MESSAGES, TOPICS, Topic
from games.notices.transport import News, Transport
from games.play import reading

Reader: TypeAlias = Callable[[str], Snapshot]

# A claim outlasts any talk with another server. If the worker dies, another takes over once it expires.
CLAIM = timedelta(minutes=2)
FIRST_RETRY = timedelta(seconds=5)
# What is held back is looked at this often, in case the player has changed their settings.
LONGEST_HOLD = timedelta(minutes=30)


def send(transport: Transport, notices: Sequence[Notice]) -> None:
    now, read = timezone.now(), cache(reading.read)
    if not transport.reaches_reader():
        _keep_only_running_turns(notices, read, now)
    elif not transport.reader.is_active:
        _send_topic(transport, MESSAGES, notices, now)
        Notice.objects.among(notices).filter(message=None).delete()
    else:
        for topic in TOPICS:
            _send_topic(transport, topic, notices, now)
        _send_matches(transport, [notice for notice in notices if notice.match_id], read, now)


def _send_topic(transport: Transport, topic: Topic, notices: Sequence[Notice], now: datetime) -> None:
    # A moderator's message waits for no digest.
    is_digest = transport.is_digest and topic is not MESSAGES
    news = []
    for notice in (notice for notice in notices if notice.kind in topic.kinds and notice.due_at <= now):
        if (later := moment_without_deadline(transport.reader, notice.created_at, now, is_digest)) > now:
            Notice.objects.among([notice]).update(due_at=min(later, now + LONGEST_HOLD))
        elif section := topic.section_for(notice):
            news.append(News(section, [notice]))
        else:
            Notice.objects.among([notice]).delete()
    _hand_over(transport, news, str(topic.subject))


def _send_matches(transport: Transport, notices: Sequence[Notice], read: Reader, now: datetime) -> None:
    applying = _applying(notices, read)
    Notice.objects.among(notices).exclude(pk__in=[pending.notice.pk for pending in applying]).delete()
    ready, news = _ready(applying, transport, now), []
    for sight in {pending.sight.id: pending.sight for pending in ready}.values():
        told = [pending.notice for pending in ready if pending.sight.id == sight.id]
        unread = unread_counts(told[0].user_id, [sight.id]).get(sight.id, 0)
        news.append(News(match_section(sight, {notice.kind for notice in told}, unread), told))
    subject = ngettext("News of %(count)d match", "News of %(count)d matches", len(news))
    _hand_over(transport, news, subject % {"count": len(news)})


def _hand_over(transport: Transport, news: Sequence[News], subject_of_several: str) -> None:
    """A notice is deleted only after it is sent, so a crash can repeat it but cannot lose it."""
    for bundle in [news] if news and transport.bundles else [[one] for one in news]:
        transport.send(bundle, subject_of_several if len(bundle) > 1 else bundle[0].section.title)
        sent = [notice for one in bundle for notice in one.notices]
        Notice.objects.among(sent).delete()
        # Many slow sendings in a row would otherwise outlast the claim.
        claimed = Notice.objects.filter(user=transport.reader, device=sent[0].device_id)
        claimed.exclude(claimed_until=None).update(claimed_until=timezone.now() + CLAIM)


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
            Notice.objects.among([pending.notice]).update(due_at=now + hold)
    Notice.objects.among(notices).exclude(pk__in=kept).delete()


def _ready(applying: Sequence[PendingNotice], transport: Transport, now: datetime) -> list[PendingNotice]:
    """Gives the notices that go now, and puts off the rest."""
    reader, is_digest = transport.reader, transport.is_digest
    moments = {pending.notice.pk: moment_for(pending, reader, now, is_digest) for pending in applying}
    # Notices a few moments apart go together: the first waits for the last. A call waits for nothing.
    calls = [pending for pending in applying if pending.notice.is_call]
    others = [moments[pending.notice.pk] for pending in applying if pending not in calls]
    gathering = timedelta(seconds=min(settings.TABLEE_NOTICE_DELAY / 2, 30))
    first = min(others, default=now)
    leaves = max((moment for moment in others if moment <= first + gathering), default=now)
    ready = [
        pending
        for pending in applying
        if (leaves <= now or pending in calls) and moments[pending.notice.pk] <= now
    ]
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
            Notice.objects.among([pending.notice]).update(due_at=look_again)
    return ready

"""What every moderator's action has: a reason, a line in the log, and word to those concerned."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Conflict, Forbidden
from games.live import fanout
from games.models import LogEntry, Match, Message, Notice, Pace, Report
from games.models.moderation import Action


@dataclass(frozen=True)
class Intervention:
    moderator: User
    reason: str
    ticket: UUID | None = None  # of the form
    report: Report | None = None  # that this answers
    spoken: bool = False  # to a class, in the room: its tables show it, and nobody needs a message too
    # They act for a group or a tournament that they run, and the caller has checked that the table is its.
    by_organiser: bool = False


def check_may_act_on(moderator: User, person: User | None) -> None:
    if person and person.is_owner and not moderator.is_owner:
        raise Forbidden("owner", _("Moderators cannot act on the site’s owner."))


def check_impartial(moderator: User, match: Match) -> bool:
    """True if it is the owner, acting on a match of their own."""
    plays = has_sat_at(moderator, match)
    if plays and not moderator.is_owner:
        raise Forbidden("own_match", _("You play in this match, so another moderator has to do this."))
    return plays


def has_sat_at(user: User, match: Match) -> bool:
    handed_over = match.deeds.filter(action=Action.HAND_OVER, person=user)
    return match.seats.filter(user=user).exists() or handed_over.exists()


def log(
    intervention: Intervention,
    action: Action,
    *,
    person: User | None = None,
    match: Match | None = None,
    **details: object,
) -> LogEntry:
    """In the action's own transaction, which it stops if this form has been sent before."""
    try:
        with transaction.atomic():
            entry = LogEntry.objects.create(
                moderator=intervention.moderator,
                action=action,
                reason=intervention.reason,
                person=person,
                match=match,
                details=details,
                ticket=intervention.ticket,
            )
    except IntegrityError as error:
        raise Conflict("already_done", _("That has already been done.")) from error
    if intervention.report:
        _close(intervention.report, entry)
    return entry


def tell(users: Iterable[User | None], entry: LogEntry, to_reporter: bool = False) -> None:
    """On the site at once, and by mail if they have not read it there before long."""
    now = timezone.now()
    at_live_table = not to_reporter and entry.match is not None and entry.match.pace == Pace.LIVE
    for user in {user for user in users if user and user != entry.moderator}:
        message = Message.objects.create(user=user, deed=entry, to_reporter=to_reporter)
        if user.email and not at_live_table:
            Notice.written(now, user=user, message=message, kind=Notice.Kind.MESSAGE).save()
        transaction.on_commit(partial(fanout.nudge, "messages", user_id=user.pk), robust=True)


def withdraw_word_of_pause(match: Match) -> None:
    """Otherwise "paused" would stay over a running match, for whoever has not pressed OK."""
    unread = Message.objects.filter(deed__match=match, deed__action=Action.PAUSE, to_reporter=False)
    for user_id in unread.values_list("user", flat=True):
        transaction.on_commit(partial(fanout.nudge, "messages", user_id=user_id), robust=True)
    unread.delete()


@transaction.atomic
def close_report(intervention: Intervention) -> None:
    """With nothing more to be done."""
    assert intervention.report
    if Report.objects.select_for_update().get(pk=intervention.report.pk).closed_at:
        raise Conflict("already_done", _("That has already been done."))
    log(intervention, Action.CLOSE_REPORT, person=intervention.report.person, match=intervention.report.match)


def _close(report: Report, entry: LogEntry) -> None:
    moderator = entry.moderator
    assert moderator
    if report.person == moderator and not moderator.is_owner:
        raise Forbidden(
            "own_report", _("This report is about you, so another moderator has to deal with it.")
        )
    if report.match and not report.person:
        check_impartial(moderator, report.match)
    # Several people may have reported one line.
    same = Report.objects.filter(line=report.line) if report.line else Report.objects.filter(pk=report.pk)
    still_open = same.filter(closed_at=None)
    tell([other.reporter for other in still_open], entry, to_reporter=True)
    # What somebody wrote goes with their account, once it is no longer needed.
    still_open.filter(reporter=None).update(reason="")
    still_open.update(closed_at=entry.done_at)

"""Telling the moderators of a line, a player or a match."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts import limits
from accounts.acting import acting
from accounts.models import User
from accounts.refusals import Invalid, NotFound
from accounts.site import Site
from games.chat import company, conversation
from games.models import ChatLine, Report
from games.play.reading import look


@dataclass(frozen=True)
class Subject:
    match_id: str
    person: User | None = None
    line: ChatLine | None = None


def subject_for(
    reporter: User, match_id: str, person_id: int | None = None, line_id: int | None = None
) -> Subject:
    """Refuses whatever the reporter cannot see, and themselves."""
    sight, mode = look(match_id, reporter.pk), Site.current().chat
    if line_id is None:
        person = None if person_id is None else company.person_at(sight, reporter, mode, person_id)
        return Subject(match_id, person)
    line = conversation.lines_for(sight, reporter, mode).filter(pk=line_id, hidden=False).first()
    if line is None:
        raise NotFound("no_such_line", _("That line is not in the chat, or has been hidden already."))
    if line.author == reporter:
        raise Invalid("yourself", _("You cannot report yourself."))
    return Subject(match_id, line.author, line)


def open_report(reporter: User, subject: Subject) -> Report | None:
    same = reporter.reports.filter(match=subject.match_id, person=subject.person, line=subject.line)
    return same.filter(closed_at=None).first()


def report(reporter: User, subject: Subject, reason: str) -> Report:
    # The lock also makes the two halves of a double click take turns.
    with acting(reporter.pk):
        limits.REPORTS.spend(reporter.pk)
        return open_report(reporter, subject) or reporter.reports.create(
            match_id=subject.match_id, person=subject.person, line=subject.line, reason=reason
        )

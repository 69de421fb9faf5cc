"""The notices that are about no match. A new kind needs only its line here to go by every transport."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.models import Notice
from games.notices import holidays, messages, tournaments
from games.notices.letters import Section

Kind = Notice.Kind


@dataclass(frozen=True)
class Topic:
    kinds: Collection[str]
    section_for: Callable[[Notice], Section | None]  # It gives None if the notice is no longer true.
    subject: str | Promise  # of a mail that has several sections


MESSAGES = Topic([Kind.MESSAGE], messages.section_for, _("A message from the moderators"))
TOPICS = (
    MESSAGES,
    Topic([Kind.ROUND, Kind.RESULT], tournaments.section_for, _("News of your tournaments")),
    Topic([Kind.WELCOME], holidays.section_for, _("Welcome back")),
)

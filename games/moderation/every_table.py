"""Pausing, resuming or ending all the matches in a room."""

import logging
from collections.abc import Iterable
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.refusals import Conflict, Refusal
from games.faults import is_database_fault
from games.moderation import matches
from games.moderation.interventions import Intervention

# Each action comes with the reason that the moderators' log gives for it.
ACTIONS = {
    "pause": (matches.pause, _("The organiser is speaking.")),
    "resume": (matches.resume, _("Play goes on.")),
    "end": (matches.end, _("Time is up.")),
}

logger = logging.getLogger(__name__)


class Outcome(NamedTuple):
    """These count the tables at which it was done, and those at which it could not be."""

    done: int
    skipped: int

    def report(self, request: HttpRequest) -> None:
        if self.done:
            text = ngettext("Done at %(count)d table.", "Done at %(count)d tables.", self.done)
            messages.success(request, text % {"count": self.done})
        if self.skipped:
            text = ngettext(
                "%(count)d table was skipped: you play there, or it is stuck on an error.",
                "%(count)d tables were skipped: you play there, or they are stuck on an error.",
                self.skipped,
            )
            messages.warning(request, text % {"count": self.skipped})
        if not (self.done or self.skipped):
            messages.success(request, gettext("That is already so."))


def at_every_table(organiser: User, action: str, match_ids: Iterable[str]) -> Outcome:
    """The action is one of `ACTIONS`. The caller has checked that the organiser runs these tables."""
    act, reason = ACTIONS[action]
    intervention = Intervention(organiser, str(reason), spoken=True, by_organiser=True)
    done = skipped = 0
    for match_id in match_ids:
        try:
            act(intervention, match_id)
            done += 1
        except Conflict:
            pass  # There was nothing to do.
        except Refusal:
            skipped += 1
        except Exception as error:
            if is_database_fault(error):
                raise
            logger.exception("Match %s could not follow its room.", match_id)
            skipped += 1
    return Outcome(done, skipped)

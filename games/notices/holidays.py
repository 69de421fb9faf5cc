"""The notice that greets a player's return from holiday."""

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.display import words
from games.models import Notice
from games.notices.letters import Section
from games.play.reading import current_matches


def section_for(notice: Notice) -> Section:
    waiting = [sight for sight in current_matches(notice.user_id) if sight.needs_you]
    count = ngettext("%(count)d match waits for you.", "%(count)d matches wait for you.", len(waiting))
    sentences = [
        _("Your holiday is over, and your clocks are running again."),
        count % {"count": len(waiting)} if waiting else _("No match waits for you."),
    ]
    first = min((sight.your_deadline for sight in waiting if sight.your_deadline), default=None)
    url = settings.SITE_URL + reverse("home")
    deadline = words.local_time(first) if first else None
    return Section(_("Welcome back"), sentences, url, _("Your matches"), deadline=deadline)

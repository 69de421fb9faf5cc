"""A match's status in the desk's lists. An annulled match is stored as cancelled, so the log tells."""

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from games.models import LogEntry, Match
from games.models.moderation import Action


def with_annulments(matches: QuerySet[Match]) -> QuerySet[Match]:
    annulments = LogEntry.objects.filter(match=OuterRef("pk"), action=Action.ANNUL)
    return matches.annotate(is_annulled=Exists(annulments))


def status_in_words(match: Match) -> str:
    return _("Annulled") if getattr(match, "is_annulled", False) else str(match.get_status_display())

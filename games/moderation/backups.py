"""The log of the backups that have left this machine, which hold every hidden card."""

from datetime import datetime, timedelta

from django.db.models import Max, Min
from django.utils import timezone

from accounts.models import User
from games.models import LogEntry
from games.models.moderation import Action
from games.moderation.interventions import Intervention, log

MONTH = timedelta(days=30)


def log_download(owner: User) -> None:
    log(Intervention(owner, reason=""), Action.DOWNLOAD_BACKUP)


def last_downloaded() -> datetime | None:
    downloads = LogEntry.objects.filter(action=Action.DOWNLOAD_BACKUP)
    at: datetime | None = downloads.aggregate(at=Max("done_at"))["at"]
    return at


def download_is_overdue() -> bool:
    """A site's first month begins with its first player."""
    since = last_downloaded() or User.objects.aggregate(at=Min("date_joined"))["at"]
    return since is not None and timezone.now() - since > MONTH

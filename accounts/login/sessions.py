"""How long a login lasts. This module is the site's `SESSION_ENGINE`."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.utils import timezone

DAY = timedelta(days=1)
# These paths have no use for a session, even if a browser sends its cookie.
SESSIONLESS = ("/api/", "/healthz", "/restore/", settings.STATIC_URL)
_SHARED = "shared_device"


class SessionStore(db.SessionStore):
    """The name of this class salts the signature of every stored session, so it must not change."""

    is_renewed = False  # by this request
    _ends_at: datetime | None = None

    def load(self) -> dict[str, Any]:
        """Notes when the session ends, so that `renew` needs no query of its own."""
        rows = Session.objects.filter(pk=self.session_key, expire_date__gt=timezone.now())
        try:
            data, self._ends_at = rows.values_list("session_data", "expire_date").get()
        except Session.DoesNotExist:
            # Django's own method forgets a key that has no row.
            return super().load()
        return self.decode(data)

    def get_expire_at_browser_close(self) -> bool:
        # Django's own way to end with the browser would keep the row for the full year.
        return bool(self.get(_SHARED)) or super().get_expire_at_browser_close()

    def renew(self) -> None:
        """Starts the year again, unless that was done within the last day."""
        if self.get_expire_at_browser_close() or self._ends_at is None:
            return
        if self._ends_at + DAY < timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE):
            self.set_expiry(settings.SESSION_COOKIE_AGE)
            self.is_renewed = True


def set_length(session: SessionBase, shared: bool) -> None:
    session[_SHARED] = shared
    session.set_expiry(timezone.now() + DAY if shared else None)


def end_all(user_id: int, but: str | None = None) -> None:
    """Deletes the rows rather than just void them, since allauth notes the player's name in each."""
    rows = Session.objects.values_list("pk", "session_data").iterator()
    store = SessionStore()
    theirs = [key for key, data in rows if store.decode(data).get(SESSION_KEY) == str(user_id)]
    Session.objects.filter(pk__in=theirs).exclude(pk=but).delete()

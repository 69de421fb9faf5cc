"""How long a login lasts. This module is the site's `SESSION_ENGINE`."""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.statements import Lookup

DAY = timedelta(days=1)
_SHARED = "shared_device"
_ROW = Lookup(Session.objects.all)


class SessionStore(db.SessionStore):
    _ends_at: datetime | None = None

    def _get_session_from_db(self) -> Session | None:
        row = _ROW.first(self.session_key or "")
        if row is None or row.expire_date <= timezone.now():
            self._session_key = self._ends_at = None
            return None
        self._ends_at = row.expire_date
        return row

    def get_expire_at_browser_close(self) -> bool:
        # Django's own way to end with the browser would keep the row for the full year.
        return bool(self.get(_SHARED)) or super().get_expire_at_browser_close()

    def renew(self) -> None:
        """Starts the year again, unless that was done within the last day."""
        if self.get_expire_at_browser_close() or self._ends_at is None:
            return
        if self._ends_at + DAY < timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE):
            self.set_expiry(settings.SESSION_COOKIE_AGE)


def set_length(session: SessionBase, shared: bool) -> None:
    session[_SHARED] = shared
    session.set_expiry(timezone.now() + DAY if shared else None)


def end_all(user_id: int) -> None:
    """Deletes the rows rather than just void them, since allauth notes the player's name in each."""
    rows = Session.objects.values_list("pk", "session_data").iterator()
    store = SessionStore()
    theirs = [key for key, data in rows if store.decode(data).get(SESSION_KEY) == str(user_id)]
    Session.objects.filter(pk__in=theirs).delete()

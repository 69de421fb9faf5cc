"""What the site depends on can fail for a while. The log tells when that begins and ends, not each try."""

import logging
import sqlite3
import time
from threading import Lock

from django.db import InterfaceError, OperationalError

REMIND_SECONDS = 300
# A success between two failures is no recovery.
CALM_SECONDS = 3

logger = logging.getLogger(__name__)


class Fault:
    """The failures of one thing that the site depends on, as this process sees them."""

    def __init__(self, name: str, meanwhile: str) -> None:
        self.name, self.meanwhile = name, meanwhile
        self._began: float | None = None
        self._last = self._told = 0.0
        self._count = 0
        self._lock = Lock()

    def note(self, cause: object) -> None:
        cause = str(cause).strip().partition("\n")[0]
        with self._lock:
            now = self._last = time.monotonic()
            self._count += 1
            began = self._began
            if began is not None and now - self._told < REMIND_SECONDS:
                return
            self._began, self._told = began or now, now
        if began is None:
            logger.warning("%s is failing (%s). %s", self.name, cause, self.meanwhile)
        else:
            logger.warning("%s is still failing after %d s (%s).", self.name, now - began, cause)

    def note_success(self) -> None:
        if self._began is None:
            return
        with self._lock:
            if self._began is None or time.monotonic() - self._last < CALM_SECONDS:
                return
            lasted, count = self._last - self._began, self._count
            self._began, self._count = None, 0
        logger.info("%s works again. Failures: %d in %d s.", self.name, count, lasted)


database = Fault("The database", "Players are asked to try again.")
redis = Fault("Redis", "Play goes on, but timers are slow and mail waits.")
mail = Fault("Mail", "It is kept and tried again. The desk's mail test says why.")
push = Fault("Push", "It is kept and tried again.")


def is_database_fault(error: BaseException | None) -> bool:
    """The database is away, busy or full, as opposed to a mistake in what it was asked."""
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    # These too are OperationalErrors: SQLite's "no such table", and PostgreSQL's deadlock.
    is_wrong_sql = getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR
    return not is_wrong_sql and getattr(error.__cause__, "sqlstate", None) != "40P01"

"""A lock between processes, which the system lifts however its holder ends.

It is SQLite's lock on an empty file, since SQLite comes with Python and knows each system's way.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

# `is_held` has the file for an instant, which must not pass for a holder.
PATIENCE_SECONDS = 0.5


def take(path: Path) -> sqlite3.Connection | None:
    """Gives what to close in order to let go, or None if the lock is held."""
    lock = sqlite3.connect(path, timeout=PATIENCE_SECONDS, check_same_thread=False)
    if _is_kept_out(lock, "PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE"):
        lock.close()
        return None
    return lock


def is_held(path: Path) -> bool:
    if not path.exists():
        return False
    with closing(sqlite3.connect(path, timeout=0)) as probe:
        return _is_kept_out(probe, "PRAGMA schema_version")


def _is_kept_out(connection: sqlite3.Connection, script: str) -> bool:
    try:
        connection.executescript(script)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return True
    return False

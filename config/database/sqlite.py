"""A connection to SQLite on which all of a process's writes queue for one lock.

Left to SQLite, each waiting writer polls with ever longer sleeps. Under load one of them can then wait
for seconds, and a heartbeat that late would pass for an outage.
"""

import os
import re
import sqlite3
from collections.abc import Callable
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

WAIT_SECONDS = 20
_ONLY_READS = re.compile(r"[\s(]*(SELECT|PRAGMA|BEGIN DEFERRED|ROLLBACK)", re.IGNORECASE)
_write_lock = Lock()
# This holds the path of the database that this process serves, and which file was there at the start.
_served: dict[Path, os.stat_result] = {}


def hold_to_file(path: Path) -> None:
    """Makes every later query fail while that file is gone, or another is in its place.

    SQLite would go on writing to a file that has been deleted, and all of it would be lost at the next start.
    """
    _served[path] = path.stat()


def _check_file_is_there() -> None:
    for path, first in _served.items():
        try:
            is_there = os.path.samestat(first, path.stat())
        except OSError:
            is_there = False
        if not is_there:
            raise sqlite3.OperationalError(
                f"{path} was removed or replaced: put it back, or restore a backup"
            )


class QueueingConnection(sqlite3.Connection):
    """It holds the lock for a whole transaction, or for one statement that writes outside any."""

    holds_lock = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Connecting would put a blank database where the lost one was.
        _check_file_is_there()
        super().__init__(*args, **kwargs)

    def cursor(self, factory: Any = sqlite3.Cursor) -> Any:
        return super().cursor(_queueing(factory))

    def commit(self) -> None:
        super().commit()
        self.unlock_if_done()

    def rollback(self) -> None:
        super().rollback()
        self.unlock_if_done()

    def close(self) -> None:
        super().close()
        self._unlock()

    def lock(self) -> None:
        self.holds_lock = self.holds_lock or _write_lock.acquire(timeout=WAIT_SECONDS)
        if not self.holds_lock:
            raise sqlite3.OperationalError("database is locked")

    def unlock_if_done(self) -> None:
        if self.holds_lock and not self.in_transaction:
            self._unlock()

    def _unlock(self) -> None:
        if self.holds_lock:
            self.holds_lock = False
            _write_lock.release()


class _QueueingCursor(sqlite3.Cursor):
    connection: QueueingConnection

    def execute(self, sql: str, *parameters: Any) -> Any:
        return self._run(super().execute, sql, *parameters)

    def executemany(self, sql: str, *parameters: Any) -> Any:
        return self._run(super().executemany, sql, *parameters)

    def close(self) -> None:
        super().close()
        self.connection.unlock_if_done()

    def _run(self, execute: Callable[..., Any], sql: str, *parameters: Any) -> Any:
        if not self.connection.in_transaction:
            _check_file_is_there()
        if not _ONLY_READS.match(sql):
            self.connection.lock()
        has_rows = False
        try:
            has_rows = bool(execute(sql, *parameters).description)
            return self
        finally:
            # A write with RETURNING commits only once its rows are read, so `close` unlocks after it.
            if not has_rows:
                self.connection.unlock_if_done()


@cache
def _queueing(cursor: type[sqlite3.Cursor]) -> type[sqlite3.Cursor]:
    """Django passes a cursor class of its own, which translates its placeholders."""
    return type("Cursor", (_QueueingCursor, cursor), {})

"""SQLite, with this process's transactions queueing for the write lock.

Left to SQLite, each waiter polls with ever longer sleeps. Under load one of them can then wait
for seconds, and a heartbeat that late would pass for an outage.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from django.db.backends.sqlite3 import base

_write_lock = Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    _holds_lock = False

    def _start_transaction_under_autocommit(self) -> None:
        self._holds_lock = _write_lock.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"])
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._release()
            raise

    def _commit(self) -> None:
        with self._releasing():
            super()._commit()  # type: ignore[misc]

    def _rollback(self) -> None:
        with self._releasing():
            super()._rollback()  # type: ignore[misc]

    def _close(self) -> None:
        with self._releasing():
            super()._close()  # type: ignore[misc]

    @contextmanager
    def _releasing(self) -> Iterator[None]:
        try:
            yield
        finally:
            self._release()

    def _release(self) -> None:
        if self._holds_lock:
            self._holds_lock = False
            _write_lock.release()

"""PostgreSQL, with less to do for each move."""

import time
from selectors import EVENT_READ, DefaultSelector
from typing import Any

from django.db.backends.postgresql import base

TRUST_SECONDS = 5
# A match is compressed anew at each move, and the default takes several times as long.
_PREFER_LZ4 = """
    SELECT set_config(name, 'lz4', false) FROM pg_settings
    WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)
"""


class DatabaseWrapper(base.DatabaseWrapper):
    health_check_done: bool
    _trusted_until = 0.0

    def init_connection_state(self) -> None:
        super().init_connection_state()
        self._cursors: dict[str, Any] = {}
        with self.wrap_database_errors:
            self.connection.execute(_PREFER_LZ4)

    def cursor_kept_for(self, sql: str) -> Any:
        """It prepares the statement, which Django's own cursors never do, and remembers how to convert it."""
        self.close_if_health_check_failed()
        if self.connection is None:
            self.ensure_connection()
        if sql not in self._cursors:
            self._cursors[sql] = base.ServerBindingCursor(self.connection)  # type: ignore[attr-defined]
        return self._prepare_cursor(self._cursors[sql])  # type: ignore[attr-defined]

    def close_if_health_check_failed(self) -> None:
        """Spares a busy connection the round trip. A server that stops or restarts says so unasked."""
        if self.connection is None or self.health_check_done:
            return
        if time.monotonic() < self._trusted_until and self._is_silent():
            self.health_check_done = True
        else:
            super().close_if_health_check_failed()
            self._trusted_until = time.monotonic() + TRUST_SECONDS

    def _is_silent(self) -> bool:
        if self.connection.closed:
            return False
        with DefaultSelector() as selector:
            selector.register(self.connection, EVENT_READ)
            return not selector.select(0)

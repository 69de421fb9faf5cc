"""What a process sets up if its database is PostgreSQL."""

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper

# Not every build of PostgreSQL has lz4.
_PREFER_LZ4 = """
    SELECT set_config(name, 'lz4', false) FROM pg_settings
    WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)
"""


def prefer_fast_compression(connection: BaseDatabaseWrapper, **kwargs: object) -> None:
    """PostgreSQL compresses a match anew at each move, and its default method takes several times as long."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(_PREFER_LZ4)


def watch_for_freezes() -> None:
    if connections["default"].vendor == "postgresql":
        # The driver, which this imports, is installed only with PostgreSQL.
        from config.database.watched.watchdog import watchdog

        watchdog.start()

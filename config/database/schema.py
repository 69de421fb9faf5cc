"""Which release's tables a database has, and changing them."""

import sys
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from typing import TypeAlias

from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Migration: TypeAlias = tuple[str, str]  # its app, and its name


def applied() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def known() -> set[Migration]:
    return set(MigrationLoader(None).disk_migrations)


def is_newer(migrations: Collection[Migration]) -> bool:
    return not known().issuperset(migrations)


def refuse_newer_database() -> None:
    """Older code would drop whatever it does not know of, a match at a time."""
    if is_newer(applied()):
        sys.exit(
            "A newer Tablée has used this database. Upgrade again, "
            "or go back by restoring a backup from before the upgrade into an empty site."
        )


def check_before_serving() -> None:
    """A web or worker process that runs apart must start even while the database is away."""
    with suppress(DatabaseError), closing(connection):
        refuse_newer_database()


@contextmanager
def in_one_line() -> Iterator[None]:
    """Stops a command whose database fails, with what to do."""
    try:
        yield
    except DatabaseError as error:
        cause = str(error).strip().partition("\n")[0]
        setting = "TABLEE_DATA" if connection.vendor == "sqlite" else "DATABASE_URL, and that PostgreSQL runs"
        sys.exit(f"Cannot use the database ({cause}). Check {setting}.")

import logging
from collections.abc import Iterable
from contextlib import closing, suppress

from django.conf import settings
from django.db import DatabaseError, connection

from accounts.mail.server import sends_mail

logger = logging.getLogger("config")


def log_start(parts: Iterable[str]) -> None:
    """Logs what an operator would be asked first about any fault."""
    logger.info(
        "Tablée %s starts %s. Database: %s. Tasks: %s. Mail: %s.",
        settings.TABLEE_VERSION,
        ", ".join(parts),
        connection.display_name,
        "Redis" if settings.REDIS_URL else "in this process",
        _way_of_mail(),
    )


def _way_of_mail() -> str:
    # A process that runs apart must start even while the database is away.
    with suppress(DatabaseError), closing(connection):
        return "sent" if sends_mail() else "kept in files"
    return "not known yet"

import logging
from collections.abc import Iterable

from django.conf import settings
from django.db import connection

logger = logging.getLogger("config")


def log_start(parts: Iterable[str]) -> None:
    """Logs what an operator would be asked first about any fault."""
    logger.info(
        "Tablée %s starts %s. Database: %s. Tasks: %s. Mail: %s.",
        settings.TABLEE_VERSION,
        ", ".join(parts),
        connection.display_name,
        "Redis" if settings.REDIS_URL else "in this process",
        "sent" if settings.TABLEE_SENDS_MAIL else "kept in files",
    )

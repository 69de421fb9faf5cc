"""A restore replaces the generated secret key, and each process that is running takes up the new one."""

from contextlib import suppress

from django.conf import settings

from config import environment


def follow_secret_key() -> None:
    if not environment.text("SECRET_KEY"):
        with suppress(OSError):
            settings.SECRET_KEY = environment.kept_secret_key(settings.TABLEE_DATA) or settings.SECRET_KEY

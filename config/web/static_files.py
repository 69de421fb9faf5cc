"""Static files that a browser keeps for good, with nothing to collect or build first.

Their URLs go through a folder named after the contents of all of them: `/static/HASH/site/base.css`. So a
relative `import` or `url()` is versioned too, and all processes of one release agree on every URL.
"""

import hashlib
import re
from functools import cache
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles import storage
from django.http import HttpRequest, HttpResponse

from config.web.middleware import Handler

HASH_LENGTH = 10
FOR_GOOD = "public, max-age=31536000, immutable"
_VERSIONED = re.compile(rf"{settings.STATIC_URL}([0-9a-f]{{{HASH_LENGTH}}})/(.+)")


@cache
def fingerprint() -> str:
    folders = [*settings.STATICFILES_DIRS, *(Path(app.path, "static") for app in apps.get_app_configs())]
    # The set drops doubles: in a wheel, the site's own folder is also that of the `config` app.
    files = {
        (file.relative_to(folder).as_posix(), hashlib.sha256(file.read_bytes()).hexdigest())
        for folder in folders
        for file in Path(folder).rglob("*")
        if file.is_file()
    }
    return hashlib.sha256(repr(sorted(files)).encode()).hexdigest()[:HASH_LENGTH]


class Storage(storage.StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{fingerprint()}/{name}")


def serve_versioned(get_response: Handler) -> Handler:
    """It stands before WhiteNoise, which knows each file by its path without the hash."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not (versioned := _VERSIONED.fullmatch(request.path_info)):
            return get_response(request)
        request.path_info = settings.STATIC_URL + versioned[2]
        response = get_response(request)
        # During an upgrade, another release's page may ask. It gets our file, but must not keep it.
        is_ours = versioned[1] == fingerprint() and response.status_code < 400
        response["Cache-Control"] = FOR_GOOD if is_ours else "no-store"
        return response

    return middleware

"""Static files that a browser keeps for good, with nothing to collect or build first.

Their URLs go through a folder named after the contents of all of them: `/static/HASH/site/base.css`. So a
relative `import` or `url()` is versioned too, and all processes of one release agree on every URL.
"""

import hashlib
import re
from functools import cache
from pathlib import Path
from typing import cast

from django.conf import settings
from django.contrib.staticfiles import finders, storage
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware

HASH_LENGTH = 10
FOR_GOOD = "public, max-age=31536000, immutable"
_VERSIONED = re.compile(rf"{settings.STATIC_URL}([0-9a-f]{{{HASH_LENGTH}}})/(.+)")


@cache
def fingerprint() -> str:
    # A set, since two finders find the files of a wheel.
    files = {
        (Path(name).as_posix(), hashlib.sha256(Path(folder.path(name)).read_bytes()).hexdigest())
        for finder in finders.get_finders()
        for name, folder in finder.list(None)
    }
    return hashlib.sha256(repr(sorted(files)).encode()).hexdigest()[:HASH_LENGTH]


class Storage(storage.StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{fingerprint()}/{name}")


class Middleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        versioned = _VERSIONED.fullmatch(request.path_info)
        if versioned and (file := self.files.get(settings.STATIC_URL + versioned[2])):
            response: HttpResponseBase = self.serve(file, request)
            # During an upgrade, another release's page may ask. It gets our file, but must not keep it.
            response["Cache-Control"] = FOR_GOOD if versioned[1] == fingerprint() else "no-store"
            return response
        return cast(HttpResponseBase, super().__call__(request))

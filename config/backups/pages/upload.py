"""The one request that may have a large body: a backup, from whoever holds the owner's link.

The body goes to a file as it comes, on the event loop, so a slow upload holds neither memory nor a thread.
Django then gets the request without its body.
"""

import asyncio
import re
from contextlib import closing
from enum import Enum, auto
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings
from django.core.files.move import file_move_safe
from django.core.files.uploadedfile import TemporaryUploadedFile
from django.core.files.uploadhandler import TemporaryFileUploadHandler
from django.db import DatabaseError, connection
from django.http import HttpRequest
from django.http.multipartparser import MultiPartParser

from accounts.login import ownership
from games.live.stream import App, Message, Receive, Scope, Send

_PATH = re.compile(r"/restore/([-\w]+)/", re.ASCII)
_BODY = "tablee.upload"


class Unread(Enum):
    """Why a body was not kept."""

    NOT_ALLOWED = auto()
    TOO_LARGE = auto()
    NO_ROOM = auto()


def with_uploads(inner: App) -> App:
    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] != "POST" or not (path := _PATH.fullmatch(scope["path"])):
            await inner(scope, receive, send)
            return
        if not (body := await _keep_body(scope, receive, key=path[1])):
            return
        unread: list[Message] = [{"type": "http.request", "body": b""}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        try:
            await inner({**scope, _BODY: body}, replay, send)
        finally:
            if not isinstance(body, Unread):
                body.close()

    return app


def body_of(request: HttpRequest) -> IO[bytes] | Unread:
    body: IO[bytes] | Unread = request.META.get("asgi.scope", {}).get(_BODY, Unread.NOT_ALLOWED)
    return body


def save_file(request: HttpRequest, body: IO[bytes], path: Path) -> None:
    """Takes the form's file out of the body. A form that has none gives an empty file."""
    headers = request.META | {"CONTENT_LENGTH": body.tell()}
    body.seek(0)
    _fields, files = MultiPartParser(headers, body, [TemporaryFileUploadHandler()]).parse()
    if isinstance(file := files.get("backup"), TemporaryUploadedFile):
        with file:
            file_move_safe(file.temporary_file_path(), str(path), allow_overwrite=True)
    else:
        path.write_bytes(b"")


async def _keep_body(scope: Scope, receive: Receive, key: str) -> IO[bytes] | Unread | None:
    """Gives None if the sender went away."""
    if not await asyncio.to_thread(_is_live, key):
        return Unread.NOT_ALLOWED
    # The form's own lines come on top of the file.
    room = settings.TABLEE_LARGEST_UPLOAD + settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if int(dict(scope["headers"]).get(b"content-length", 0)) > room:
        return Unread.TOO_LARGE
    try:
        file = TemporaryFile(dir=settings.FILE_UPLOAD_TEMP_DIR)  # noqa: SIM115
        while (message := await receive())["type"] != "http.disconnect":
            await asyncio.to_thread(file.write, message.get("body", b""))
            if file.tell() > room:
                file.close()
                return Unread.TOO_LARGE
            if not message.get("more_body"):
                file.flush()
                return file
        file.close()
    except OSError:
        return Unread.NO_ROOM
    return None


def _is_live(key: str) -> bool:
    try:
        with closing(connection):
            return ownership.is_live(key)
    except DatabaseError:
        return False  # The view meets the same fault, and answers with it.

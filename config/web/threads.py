"""Runs Django on a few threads. A request goes to one whole, and its answer comes back whole.

Each further trip between a thread and the event loop would wait its turn behind every other request.
"""

import asyncio
from collections.abc import AsyncGenerator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from contextvars import copy_context
from io import BytesIO
from threading import Event
from typing import Any, TypeAlias, cast

from django.core.handlers.wsgi import WSGIHandler
from django.http import FileResponse, StreamingHttpResponse

from config.web import odd_bytes
from config.web.downloads import PIECE_BYTES, FileDownload, WrittenDownload, send_pieces
from games.live.stream import App, Message, Receive, Scope, Send

Body: TypeAlias = bytes | AsyncGenerator[bytes]

THREADS = 10

_threads = ThreadPoolExecutor(THREADS, "WSGI")
_answered = Event()


def on_threads(django: WSGIHandler) -> App:
    """The app must stand behind `with_arrival`, which has read the whole body."""

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        loop = asyncio.get_running_loop()
        environ = _environ(scope, (await receive())["body"])
        # Each request has its own context, so that its language and time zone do not reach the next.
        start, body = await loop.run_in_executor(_threads, copy_context().run, _answer, django, environ)
        if not _answered.is_set():
            _answered.set()
        await send(start)
        if isinstance(body, bytes):
            await send({"type": "http.response.body", "body": body})
        else:
            await send_pieces(body, receive, send)

    return app


def wait_for_an_answer(loop: asyncio.AbstractEventLoop) -> None:
    """Blocks until the loop and a thread have answered somebody, or shown that they could.

    On a busy site the trial would wait behind every request, so any answer will do.
    """

    def try_a_thread() -> None:
        loop.run_in_executor(_threads, lambda: None).add_done_callback(lambda _: _answered.set())

    _answered.clear()
    # The loop is closed while the process stops.
    with suppress(RuntimeError):
        loop.call_soon_threadsafe(try_a_thread)
    _answered.wait()


def _environ(scope: Scope, body: bytes) -> dict[str, Any]:
    root, path = scope.get("root_path", ""), scope["path"]
    host, port = scope.get("server") or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope["method"],
        # WSGI carries bytes as Latin-1 text.
        "SCRIPT_NAME": root.encode().decode("latin1"),
        "PATH_INFO": path.removeprefix(root).encode().decode("latin1"),
        "QUERY_STRING": scope["query_string"].decode("latin1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port or 0),
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "wsgi.url_scheme": scope.get("scheme", "http"),
        "wsgi.input": BytesIO(body),
        "asgi.scope": scope,
    }
    for name, value in scope["headers"]:
        key, text = name.decode("latin1").upper().replace("-", "_"), value.decode("latin1")
        if name not in (b"content-length", b"content-type"):
            key = f"HTTP_{key}"
        separator = "; " if name == b"cookie" else ","
        environ[key] = environ[key] + separator + text if key in environ else text
    odd_bytes.tidy(environ)
    return environ


def _answer(django: WSGIHandler, environ: Any) -> tuple[Message, Body]:
    head: Message = {"type": "http.response.start"}

    def start(status: str, headers: list[tuple[str, str]]) -> None:
        pairs = [(name.lower().encode("latin1"), value.strip().encode("latin1")) for name, value in headers]
        head.update(status=int(status[:3]), headers=pairs)

    response = django(environ, cast(Any, start))
    if isinstance(response, StreamingHttpResponse):
        return head, _download(response)
    with closing(response):
        return head, b"".join(response)


def _download(response: StreamingHttpResponse) -> Body:
    if not isinstance(response, FileResponse):
        return WrittenDownload(response).pieces()
    file = FileDownload(response, _threads)
    if len(first := file.read()) >= PIECE_BYTES:
        return file.pieces(first)
    response.close()
    return first

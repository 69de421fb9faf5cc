"""Runs Django on a few threads. A request goes to one whole, and its answer comes back whole.

Each further trip between a thread and the event loop would wait its turn behind every other request.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from contextvars import copy_context
from io import BytesIO
from typing import Any, cast

from django.core.handlers.wsgi import WSGIHandler

from games.live.stream import App, Message, Receive, Scope, Send

THREADS = 10


def on_threads(django: WSGIHandler) -> App:
    """The app must stand behind `with_arrival`, which has read the whole body."""
    threads = ThreadPoolExecutor(THREADS, "WSGI")

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        loop = asyncio.get_running_loop()
        environ = _environ(scope, (await receive())["body"])

        async def send_all(messages: list[Message]) -> None:
            for message in messages:
                await send(message)

        def send_now(messages: list[Message]) -> None:
            asyncio.run_coroutine_threadsafe(send_all(messages), loop).result()

        # Each request has its own context, so that its language and time zone do not reach the next.
        await send_all(
            await loop.run_in_executor(threads, copy_context().run, _answer, django, environ, send_now)
        )

    return app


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
    return environ


def _answer(django: WSGIHandler, environ: Any, send_now: Callable[[list[Message]], None]) -> list[Message]:
    """Gives what is still to be sent. A download goes piece by piece, as fast as it is read."""
    unsent: list[Message] = []

    def start(status: str, headers: list[tuple[str, str]]) -> None:
        pairs = [(name.lower().encode("latin1"), value.strip().encode("latin1")) for name, value in headers]
        unsent.append({"type": "http.response.start", "status": int(status[:3]), "headers": pairs})

    with closing(django(environ, cast(Any, start))) as response:
        if not response.streaming:
            return [*unsent, {"type": "http.response.body", "body": b"".join(response)}]
        for piece in response:
            send_now([*unsent, {"type": "http.response.body", "body": piece, "more_body": True}])
            unsent.clear()
    return [*unsent, {"type": "http.response.body"}]

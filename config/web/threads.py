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

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler

from games.live.stream import App, Message, Receive, Scope, Send

THREADS = 10


def on_threads(django: WSGIHandler) -> App:
    """Behind `with_arrival`, which has read the body."""
    threads = ThreadPoolExecutor(THREADS, "WSGI")

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        loop = asyncio.get_running_loop()
        environ = build_environ(cast(Any, scope), cast(Any, BytesIO((await receive())["body"])))

        async def send_all(messages: list[Message]) -> None:
            for message in messages:
                await send(message)

        def send_now(messages: list[Message]) -> None:
            asyncio.run_coroutine_threadsafe(send_all(messages), loop).result()

        # A context of its own, so that one request's language and time zone do not reach the next.
        await send_all(
            await loop.run_in_executor(threads, copy_context().run, _answer, django, environ, send_now)
        )

    return app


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

"""Server-Sent Events that hold no thread and no database connection.

An ordinary Django view decides who may watch, and answers with the current table. `with_streams`
then keeps that answer open on the event loop, and adds each change to it.

For proxies that hold an answer back until it ends, `?poll=VERSION` ends it at the first news.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, MutableMapping
from typing import Any, TypeAlias

from django.http import HttpRequest, HttpResponse
from django.utils import translation

from accounts.models import User
from games.live.formats import Format
from games.live.gzipped import Gzip
from games.live.hub import Watcher, hub
from games.models.sight import Sight

Scope: TypeAlias = MutableMapping[str, Any]
Message: TypeAlias = MutableMapping[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Message]]
Send: TypeAlias = Callable[[Message], Awaitable[None]]
App: TypeAlias = Callable[[Scope, Receive, Send], Awaitable[None]]

HEARTBEAT_SECONDS = 10
# A page that does not get this second heartbeat knows that its stream is held back.
PROOF_SECONDS = 0.5
_WATCHER, _GZIP = "tablee.watcher", "tablee.gzip"


def stream_response(
    request: HttpRequest,
    match_id: str,
    user: User,
    format: Format[Any],
    look: Callable[[], Sight],
    opening: Callable[[Sight], str] = lambda sight: "",
) -> HttpResponse:
    """`look` reads the match, or raises if the user may not see it. `opening` adds first events."""
    polled = request.GET.get("poll")
    watcher = Watcher(
        match_id,
        user.pk,
        format,
        translation.get_language(),
        polls=polled is not None,
        generation=user.stream_generation,
    )
    if scope := request.META.get("asgi.scope"):
        # Add the watcher before reading the match, so that no change falls between the first two events.
        hub.add(watcher)
        scope[_WATCHER] = watcher
        if format.is_compressed and _takes_gzip(request):
            scope[_GZIP] = Gzip()
    sight = look()
    watcher.version = sight.version
    if not watcher.polls:
        first = (
            watcher.write(sight.version, format.draw(sight)) + (format.heartbeat() + opening(sight)).encode()
        )
    elif polled != str(sight.version):
        first, watcher.ended = watcher.write(sight.version, format.draw(sight)), True
    else:
        first = b""
    return HttpResponse(
        b"retry: 1000\n" + first,
        content_type="text/event-stream",
        headers={"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"},
    )


def _takes_gzip(request: HttpRequest) -> bool:
    return "gzip" in map(str.strip, request.headers.get("Accept-Encoding", "").split(","))


def with_streams(django: App) -> App:
    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        hub.loop = asyncio.get_running_loop()
        streaming = False

        async def send_packed(message: Message) -> None:
            if _GZIP in scope:
                message["body"] = scope[_GZIP].pack(message.get("body", b""), not message.get("more_body"))
            await send(message)

        async def send_and_keep_open(message: Message) -> None:
            nonlocal streaming
            if message["type"] == "http.response.start":
                streaming = _WATCHER in scope and message["status"] == 200
                if streaming:
                    message["headers"] = [pair for pair in message["headers"] if pair[0] != b"content-length"]
                if streaming and _GZIP in scope:
                    message["headers"].append((b"content-encoding", b"gzip"))
            elif streaming:
                await send_packed({**message, "more_body": True})
                return
            await send(message)

        try:
            await django(scope, receive, send_and_keep_open)
            if streaming:
                await _follow(scope[_WATCHER], receive, send_packed)
        finally:
            if _WATCHER in scope:
                hub.remove(scope[_WATCHER])

    return app


async def _follow(watcher: Watcher, receive: Receive, send: Send) -> None:
    async def end_on_disconnect() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        watcher.end()

    listener = asyncio.create_task(end_on_disconnect())
    try:
        async for event in _answer_to_poll(watcher) if watcher.polls else _events(watcher):
            await send({"type": "http.response.body", "body": event, "more_body": True})
        await send({"type": "http.response.body"})
    finally:
        listener.cancel()


async def _events(watcher: Watcher) -> AsyncIterator[bytes]:
    # The heartbeat keeps its pace through changes that this viewer may not see, or it would betray them.
    # Nudges do not put it off either, since it sets the page's clocks.
    now = asyncio.get_running_loop().time
    proving = watcher.format.hears_nudges
    beat_at = now() + (PROOF_SECONDS if proving else HEARTBEAT_SECONDS)
    while not watcher.ended:
        if table := _next_table(watcher):
            yield table
            if not proving:
                beat_at = now() + HEARTBEAT_SECONDS
        elif now() >= beat_at:
            yield watcher.format.heartbeat().encode()
            proving, beat_at = False, now() + HEARTBEAT_SECONDS
        elif watcher.topics:
            yield _next_nudge(watcher)
        else:
            await watcher.wait_until_stirred(beat_at)


async def _answer_to_poll(watcher: Watcher) -> AsyncIterator[bytes]:
    """A poll is held open, so that the dice of a race arrive no later than they would on a stream."""
    now = asyncio.get_running_loop().time
    beat_at = now() + HEARTBEAT_SECONDS
    while not (table := _next_table(watcher)) and not (watcher.ended or watcher.topics or now() >= beat_at):
        await watcher.wait_until_stirred(beat_at)
    while table:
        yield table
        table = _next_table(watcher)
    while watcher.topics:
        yield _next_nudge(watcher)
    yield watcher.format.heartbeat().encode()


def _next_table(watcher: Watcher) -> bytes | None:
    """Gives the next change that the viewer may see. If they may watch no more, their stream ends."""
    while watcher.unsent and not watcher.ended:
        change = watcher.unsent.pop(0)
        if (version := change.version_for(watcher)) <= watcher.version:
            continue
        if change.snapshot.admits(watcher.user_id):
            watcher.version = version
            return watcher.write(version, change.drawing_for(watcher))
        watcher.topics.clear()
        watcher.end()
    return None


def _next_nudge(watcher: Watcher) -> bytes:
    # A browser drops an event that has no data line.
    return f"event: {watcher.topics.pop()}\ndata:\n\n".encode()

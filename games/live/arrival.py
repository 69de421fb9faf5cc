"""When a request arrived, which in a race matters more than when its turn for a thread came."""

from django.conf import settings
from django.http import HttpRequest

from games.live.stream import App, Message, Receive, Scope, Send
from games.models.times import now_ms

_ARRIVED = "tablee.arrived"


def arrival_of(request: HttpRequest) -> int:
    """Gives the time at which the request arrived, in Unix milliseconds."""
    arrived: int | None = request.META.get("asgi.scope", {}).get(_ARRIVED)
    return arrived or now_ms()


def with_arrival(inner: App) -> App:
    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        if (body := await _read_body(receive)) is None:
            return
        # A request arrives with its last byte. Otherwise a doctored page could send a move's headers
        # at once, and choose the card later.
        scope[_ARRIVED] = now_ms()
        headers = [(name, value) for name, value in scope["headers"] if name != b"content-length"]
        scope["headers"] = [*headers, (b"content-length", b"%d" % len(body))]
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        await inner(scope, replay, send)

    return app


async def _read_body(receive: Receive) -> bytes | None:
    """A slow upload holds no thread here. Reading stops past the limit, and Django refuses the body."""
    body = bytearray()
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        body += message.get("body", b"")
        if not message.get("more_body") or len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return bytes(body)

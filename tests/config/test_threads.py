"""What Django is told of a request that reaches it through the threads."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

from django.core.handlers.wsgi import WSGIRequest
from django.http import JsonResponse

from config.web.threads import on_threads


def echo(environ, start):
    request = WSGIRequest(environ)
    start("200 OK", [])
    return JsonResponse(
        {
            "url": request.build_absolute_uri(),
            "route": request.path_info,
            "form": request.POST.dict(),
            "cookies": request.COOKIES,
            "accept": request.headers["Accept"],
            "address": request.META["REMOTE_ADDR"],
        }
    )


def seen_by_django(**changes):
    headers = [
        (b"content-type", b"application/x-www-form-urlencoded"),
        (b"content-length", b"3"),
        (b"host", b"localhost:8443"),
        *((b"cookie", b"a=1"), (b"cookie", b"b=2")),
        *((b"accept", b"text/html"), (b"accept", b"*/*")),
    ]
    scope = {"method": "POST", "path": "/", "query_string": b"", "headers": headers} | changes
    sent = []

    async def receive():
        return {"body": b"x=1"}

    async def send(message):
        sent.append(message)

    # A browser test may have left an event loop running on this thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, on_threads(echo)(scope, receive, send)).result()
    return json.loads(sent[-1]["body"])


def test_accents_a_prefix_a_body_and_repeated_headers_arrive_whole():
    assert seen_by_django(
        scheme="https",
        root_path="/jeux",
        path="/jeux/Zoé/",
        query_string=b"q=%C3%A9",
        server=("127.0.0.1", 8443),
        client=("192.0.2.7", 5000),
    ) == {
        "url": "https://localhost:8443/jeux/Zo%C3%A9/?q=%C3%A9",
        "route": "/Zoé/",
        "form": {"x": "1"},
        "cookies": {"a": "1", "b": "2"},
        "accept": "text/html,*/*",
        "address": "192.0.2.7",
    }


def test_a_request_over_a_unix_socket_has_no_address():
    assert seen_by_django(server=("/run/tablee.sock", None), client=None)["address"] == ""

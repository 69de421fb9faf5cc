"""Clients that do not read, and threads that do not answer, behind a real server."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from io import BytesIO
from threading import Semaphore, get_ident

import httpx
import pytest
from django.http import FileResponse, HttpResponse, StreamingHttpResponse
from django.utils import translation

from config.web import downloads, threads
from games.live.arrival import with_arrival
from tests.harness.server import serving
from tests.harness.waiting import eventually

# It is far more than the buffers of a connection hold.
LARGE = bytes(range(256)) * 40_000


@pytest.fixture(autouse=True)
def may_close_connections(db):
    """Closing a response makes Django look at its thread's connection."""


def app_of(view):
    def django(environ, start):
        start("200 OK", [])
        return view(environ["PATH_INFO"])

    return with_arrival(threads.on_threads(django))


def get(server, path):
    return httpx.get(f"http://127.0.0.1:{server.port}{path}", timeout=60, trust_env=False)


def ask_without_reading(server, path):
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.settimeout(60)
    client.connect(("127.0.0.1", server.port))
    client.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return client


def large(kind, files):
    files.append(file := BytesIO(LARGE))
    if kind == "file":
        return FileResponse(file)

    def pieces():
        with file:
            yield from iter(lambda: file.read(50_000), b"")

    return StreamingHttpResponse(pieces())


@pytest.mark.parametrize("kind", ["file", "written"])
def test_downloads_that_nobody_reads_hold_up_nobody_and_leave_nothing_open(kind):
    files = []
    with serving(app_of(lambda path: large(kind, files))) as server:
        with ExitStack() as clients:
            for _ in range(threads.THREADS + 1):
                assert clients.enter_context(ask_without_reading(server, "/")).recv(12) == b"HTTP/1.1 200"
            assert get(server, "/").content == LARGE
        eventually(lambda: all(file.closed for file in files))


def test_a_download_that_stalls_is_given_up(monkeypatch):
    monkeypatch.setattr(downloads, "LONGEST_STALL_SECONDS", 0.05)
    files = []
    with serving(app_of(lambda path: large("file", files))) as server, ask_without_reading(server, "/"):
        eventually(lambda: files and files[0].closed)


def test_a_written_download_stays_on_one_thread_and_in_its_language():
    def view(path):
        translation.activate("fr")
        return StreamingHttpResponse(f"{translation.get_language()}-{get_ident()} " for _ in range(50_000))

    with serving(app_of(view)) as server:
        [seen] = set(get(server, "/").text.split())
    assert seen.startswith("fr-")


def test_a_download_that_fails_midway_does_not_pass_for_whole():
    def pieces():
        yield b"half"
        raise ValueError

    app = app_of(lambda path: StreamingHttpResponse(pieces()))
    with serving(app) as server, pytest.raises(httpx.RemoteProtocolError):
        get(server, "/")


def test_the_heartbeat_waits_while_nobody_is_answered_but_not_for_its_turn_in_a_queue():
    may_answer, loops = Semaphore(0), []
    app = app_of(lambda path: HttpResponse(str(may_answer.acquire(timeout=60))))

    async def counting(scope, receive, send):
        loops.append(asyncio.get_running_loop())
        await app(scope, receive, send)

    count = 2 * threads.THREADS
    with serving(counting) as server, ExitStack() as clients, ThreadPoolExecutor(1) as heartbeat:
        for _ in range(count):
            clients.enter_context(ask_without_reading(server, "/"))
        eventually(lambda: len(loops) == count)
        waiting = heartbeat.submit(threads.wait_for_an_answer, loops[0])
        with pytest.raises(TimeoutError):
            waiting.result(0.3)

        # One answer at a time, and never so many that the queue would empty.
        for _ in range(threads.THREADS - 1):
            may_answer.release()
            if not wait([waiting], 2).not_done:
                break
        assert waiting.done()

        may_answer.release(count)
        heartbeat.submit(threads.wait_for_an_answer, loops[0]).result(60)

"""Sends an answer of many pieces, such as a download, so that no thread ever waits for the client."""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import aclosing, closing, suppress
from io import SEEK_END
from tempfile import SpooledTemporaryFile
from threading import Lock

from django.conf import settings
from django.db import connection
from django.http import StreamingHttpResponse
from django.utils import timezone, translation

from games.live.stream import Receive, Send

PIECE_BYTES = 256 * 1024
WRITERS = 2
LONGEST_STALL_SECONDS = 600

_writers = ThreadPoolExecutor(WRITERS, "download")


class FileDownload:
    """A file needs no database, so any thread can read its next piece once the last one is sent."""

    def __init__(self, response: StreamingHttpResponse, threads: Executor) -> None:
        self._response, self._threads = response, threads
        self._blocks: Iterator[bytes] = iter(response)

    def read(self) -> bytes:
        """A piece that is shorter than `PIECE_BYTES` is the last."""
        piece = bytearray()
        while len(piece) < PIECE_BYTES and (block := next(self._blocks, None)) is not None:
            piece += block
        return bytes(piece)

    async def pieces(self, first: bytes) -> AsyncGenerator[bytes]:
        try:
            yield first
            while piece := await asyncio.wrap_future(self._threads.submit(self.read)):
                yield piece
        finally:
            self._threads.submit(self._response.close)


class WrittenDownload:
    """Its pieces may come from the database, whose cursors belong to one thread.

    One thread therefore writes them all to a temporary file, while the client follows at its own pace.
    That thread is none of the requests', so that many long downloads only hold up each other.
    """

    def __init__(self, response: StreamingHttpResponse) -> None:
        self._response = response
        self._language, self._zone = translation.get_language(), timezone.get_current_timezone()
        self._file = SpooledTemporaryFile(PIECE_BYTES, dir=str(settings.TABLEE_DATA))  # noqa: SIM115
        self._lock, self._grown = Lock(), asyncio.Event()

    async def pieces(self) -> AsyncGenerator[bytes]:
        loop, sent = asyncio.get_running_loop(), 0
        writing = loop.run_in_executor(_writers, self._write, loop)
        writing.add_done_callback(lambda _: self._grown.set())
        try:
            while True:
                self._grown.clear()
                is_whole = writing.done()
                if piece := await asyncio.to_thread(self._read, sent):
                    sent += len(piece)
                    yield piece
                elif is_whole:
                    # This raises what the writer raised, so that half a download does not pass for a whole.
                    await writing
                    return
                else:
                    await self._grown.wait()
        finally:
            with self._lock:
                self._file.close()

    def _read(self, start: int) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(PIECE_BYTES)

    def _write(self, loop: asyncio.AbstractEventLoop) -> None:
        with (
            closing(connection),
            closing(self._response),
            translation.override(self._language),
            timezone.override(self._zone),
        ):
            for piece in self._response:
                with self._lock:
                    if self._file.closed:
                        return
                    self._file.seek(0, SEEK_END)
                    self._file.write(piece)
                loop.call_soon_threadsafe(self._grown.set)


async def send_pieces(pieces: AsyncGenerator[bytes], receive: Receive, send: Send) -> None:
    """It gives up if the client leaves, or reads nothing for a long time."""

    async def wait_until_gone() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    gone = asyncio.create_task(wait_until_gone())
    try:
        async with aclosing(pieces):
            async for piece in pieces:
                if gone.done() or not await _is_taken(piece, send):
                    return
        await send({"type": "http.response.body"})
    finally:
        gone.cancel()


async def _is_taken(piece: bytes, send: Send) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(LONGEST_STALL_SECONDS):
            await send({"type": "http.response.body", "body": piece, "more_body": True})
            return True
    return False

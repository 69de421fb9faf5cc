"""A relay on loopback that delays every byte, so that a stream's events are as late as the answers."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress


@asynccontextmanager
async def slow_line(port: int, round_trip: float) -> AsyncIterator[str]:
    """Gives the address of the relay. The round trip is in seconds."""

    async def relay(from_browser: asyncio.StreamReader, to_browser: asyncio.StreamWriter) -> None:
        from_site, to_site = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(
            _carry(from_browser, to_site, round_trip / 2), _carry(from_site, to_browser, round_trip / 2)
        )

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as server:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"


async def _carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, delay: float) -> None:
    loop = asyncio.get_running_loop()
    with closing(writer), suppress(ConnectionError):
        while chunk := await reader.read(65536):
            loop.call_later(delay, writer.write, chunk)
        await asyncio.sleep(delay)

"""The event loop for Windows, which goes on listening after a failed accept.

asyncio's own closes the listening socket for good if one client hangs up at the wrong moment. Windows' other
loop does not, but it fails beyond 512 sockets. Elsewhere this class runs on the usual loop, for the tests.
"""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable
from typing import Any

if sys.platform == "win32":
    from asyncio import ProactorEventLoop as _SystemLoop
else:
    from asyncio import SelectorEventLoop as _SystemLoop

# The pause keeps a lasting fault, such as a lack of memory, from taking a whole core.
REST_SECONDS = 0.05

logger = logging.getLogger(__name__)


class Listening:
    """This has as much of `asyncio.Server` as uvicorn uses."""

    def __init__(self, listener: socket.socket, make_protocol: Callable[[], asyncio.BaseProtocol]) -> None:
        self.sockets = [listener]
        listener.setblocking(False)
        self._accepting = asyncio.create_task(_keep_accepting(listener, make_protocol))

    def close(self) -> None:
        self._accepting.cancel()

    async def wait_closed(self) -> None:
        await asyncio.wait([self._accepting])


async def _keep_accepting(listener: socket.socket, make_protocol: Callable[[], asyncio.BaseProtocol]) -> None:
    loop = asyncio.get_running_loop()
    while True:
        try:
            client, _address = await loop.sock_accept(listener)
            await loop.connect_accepted_socket(make_protocol, client)
        except OSError as error:
            logger.warning("A connection could not be accepted (%s).", error)
            await asyncio.sleep(REST_SECONDS)


class Loop(_SystemLoop):
    async def create_server(self, protocol_factory: Any, *args: Any, **options: Any) -> Any:
        return Listening(options["sock"], protocol_factory)

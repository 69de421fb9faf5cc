"""uvicorn, on a socket that is opened first so that a mistake in it is told in one line."""

import asyncio
import errno
import signal
import socket
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from typing import Any

import uvicorn
from django.conf import settings

from config import environment
from config.running.addresses import served_hosts
from config.running.stopping import STOP_SIGNALS, begin_to_stop
from games.live.hub import hub
from games.live.stream import Message, Receive, Scope, Send

WEB = "web"


def serve(listener: socket.socket, when_up: Callable[[], None]) -> None:
    """Runs until a signal stops this process."""
    from config.asgi import application

    async def site(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_and_notice_start(message: Message) -> None:
            if message["type"] == "lifespan.startup.complete":
                _end_streams_on_a_signal()
                when_up()
            await send(message)

        await application(scope, receive, send_and_notice_start if scope["type"] == "lifespan" else send)

    config = uvicorn.Config(
        site,
        lifespan="on",
        loop="config.running.accepting:Loop" if sys.platform == "win32" else "auto",
        http="h11",  # httptools, if it happens to be installed, would take headers of any size.
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
        timeout_keep_alive=75,
    )
    uvicorn.Server(config).run([listener])
    sys.exit(1)


def _end_streams_on_a_signal() -> None:
    """uvicorn waits for open responses before it stops, and a stream never ends by itself."""
    loop = asyncio.get_running_loop()

    def keep_ending_streams() -> None:
        # A request that was already on its way may still open one.
        hub.end_streams()
        loop.call_later(0.1, keep_ending_streams)

    def stop(stop_uvicorn: Any, *signal_and_frame: object) -> None:
        stop_uvicorn(*signal_and_frame)
        begin_to_stop()
        loop.call_soon_threadsafe(keep_ending_streams)

    for number in STOP_SIGNALS:
        signal.signal(number, partial(stop, signal.getsignal(number)))


def add_address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
    parser.add_argument("--port", default=8000, type=int)


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    except (OSError, OverflowError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            sys.exit(f"Port {port} is taken. Stop what uses it, or choose another with --port {port + 1}.")
        sys.exit(f"Cannot listen on {host}, port {port} ({error}). Check --host and --port.")
    # Accepted connections inherit this option. Without it, each small answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def use_served_address(host: str, bound: str, port: int) -> None:
    """Gives a site that has no SITE_URL the address on which it is served."""
    hosts = served_hosts(host, bound)
    settings.SITE_URL = f"http://{hosts[0]}:{port}"
    # If any host were allowed, a stranger's page could point its name at this computer and read the answers.
    settings.ALLOWED_HOSTS = [*hosts, *environment.LOOPBACK_HOSTS]

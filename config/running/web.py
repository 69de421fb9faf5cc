"""uvicorn, on a socket that is opened first so that a mistake in it is told in one line."""

import errno
import socket
import sys
from argparse import ArgumentParser
from collections.abc import Callable

import uvicorn
from django.conf import settings

from config import environment
from config.running.addresses import served_hosts
from config.running.stopping import begin_to_stop
from games.live.hub import hub

WEB = "web"


class Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, when_up: Callable[[], None]) -> None:
        super().__init__(config)
        self.when_up = when_up

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if not self.started:
            sys.exit(1)
        self.when_up()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for open responses, and a stream never ends by itself.
        hub.end_streams()
        begin_to_stop()
        await super().shutdown(sockets)


def serve(listener: socket.socket, when_up: Callable[[], None]) -> None:
    config = uvicorn.Config(
        "config.asgi:application",
        lifespan="on",
        http="h11",  # httptools, if it happens to be installed, would take headers of any size
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
        timeout_keep_alive=75,
    )
    Server(config, when_up).run([listener])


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
    # Accepted connections inherit this. Without it, each small answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def use_served_address(host: str, bound: str, port: int) -> None:
    """For a site that has no SITE_URL."""
    hosts = served_hosts(host, bound)
    settings.SITE_URL = f"http://{hosts[0]}:{port}"
    # Not any name: a stranger's page could point its own at this computer, and then read the answers.
    settings.ALLOWED_HOSTS = [*hosts, *environment.LOOPBACK_HOSTS]

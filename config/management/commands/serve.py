import errno
import signal
import socket
import sys
import time
from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import connection

from config import environment
from config.addresses import served_hosts
from config.background import start_celery
from config.backups.automatic import start_nightly
from config.greeting import greeting
from games.live.fanout import broker_is_up
from games.live.hub import hub
from games.play.child import child
from games.play.sweep import timers_are_running


class Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, greeting: str) -> None:
        super().__init__(config)
        self.greeting = greeting

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        print(self.greeting, flush=True)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for open responses, and a stream never ends by itself.
        hub.end_streams()
        child.stop()
        await super().shutdown(sockets)


class Command(BaseCommand):
    help = "Migrates the database, then runs the web server, the worker and beat."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", default=8000, type=int)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        # uvicorn raises the signal again once it has stopped, and that is no failure.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: sys.exit(0))
        listener = _listen(host, port)
        bound, port = listener.getsockname()[:2]
        if not environment.site_url():
            _use_served_address(served_hosts(host, bound), port)
        call_command("migrate", interactive=False, verbosity=0)
        if connection.vendor == "sqlite":
            start_nightly()
        start_celery()
        if broker_is_up():
            _wait_for_timers()
        else:
            self.stderr.write("Redis does not answer: check REDIS_URL. Until it does, timers are slow.")
        config = uvicorn.Config(
            "config.asgi:application",
            lifespan="on",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
            timeout_keep_alive=75,
        )
        Server(config, greeting(bound, port)).run([listener])


def _listen(host: str, port: int) -> socket.socket:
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


def _use_served_address(hosts: list[str], port: int) -> None:
    settings.SITE_URL = f"http://{hosts[0]}:{port}"
    # Not any name: a stranger's page could point its own at this computer, and then read the answers.
    settings.ALLOWED_HOSTS = [*hosts, *environment.LOOPBACK_HOSTS]
    settings.SERVED_URL_FILE.write_text(settings.SITE_URL)


def _wait_for_timers() -> None:
    """So that /healthz is right from the first request."""
    give_up = time.monotonic() + 5
    while not timers_are_running() and time.monotonic() < give_up:
        time.sleep(0.05)

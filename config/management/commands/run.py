import socket
import sys
import time
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import connection

from config import environment
from config.database import schema
from config.logs.start import log_start
from config.running import processes, web
from config.running.stopping import until_a_signal
from config.running.workers import BEAT, WORKER_THREADS, start_celery


class Command(BaseCommand):
    help = "Runs some parts of a site that is spread over processes. It does not migrate."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("parts", nargs="+", choices=[web.WEB, *WORKER_THREADS, BEAT])
        web.add_address_arguments(parser)
        parser.add_argument("--parents-socket", type=int, help=SUPPRESS)

    @until_a_signal()
    def handle(
        self, *args: Any, parts: list[str], host: str, port: int, parents_socket: int | None, **options: Any
    ) -> None:
        if connection.vendor == "sqlite" or not settings.REDIS_URL:
            sys.exit("`run` needs PostgreSQL and Redis. Set DATABASE_URL and REDIS_URL, or use `serve`.")
        if parents_socket is None and not environment.site_url():
            sys.exit("`run` needs SITE_URL, so that all processes write the same links. Set it.")
        schema.check_before_serving()
        log_start(parts)
        if parents_socket is not None:
            when_up, listener = processes.follow_parent(), socket.socket(fileno=parents_socket)
            if not environment.site_url():
                web.use_served_address(host, *listener.getsockname()[:2])
            start_celery(parts)
            web.serve(listener, when_up)
        elif web.WEB in parts:
            listener = web.listen(host, port)
            start_celery(parts)
            web.serve(listener, lambda: None)
        else:
            start_celery(parts)
            while True:
                time.sleep(3600)

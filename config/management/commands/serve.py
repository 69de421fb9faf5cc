import sqlite3
import sys
import time
import webbrowser
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import connection

from accounts.login import ownership
from config import environment
from config.backups.automatic import start_nightly
from config.database import schema, sqlite
from config.logs.start import log_start
from config.running import lock, processes, web
from config.running.greeting import greeting
from config.running.stopping import until_a_signal
from config.running.workers import BEAT, WORKER_THREADS, start_celery
from games.live.fanout import broker_is_up
from games.play.timers import timers_are_running

# A process has ten threads for requests, two for downloads, three for the heartbeat, and its workers'.
CONNECTIONS_OF_A_PROCESS = 15 + sum(WORKER_THREADS.values())


class Command(BaseCommand):
    help = "Migrates the database, then runs the web server, the worker and beat."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        web.add_address_arguments(parser)
        parser.add_argument(
            "--workers", default=1, type=int, help="processes, one for each core. Needs PostgreSQL and Redis"
        )
        parser.add_argument(
            "--open", action="store_true", dest="opens_browser", help="opens the site in your browser"
        )

    @until_a_signal()
    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        _check_way_to_run(workers)
        self.opens_browser = options["opens_browser"]
        if connection.vendor == "sqlite":
            self.lock = _be_the_only_server()
        listener = web.listen(host, port)
        bound, port = listener.getsockname()[:2]
        if not environment.site_url():
            web.use_served_address(host, bound, port)
            settings.SERVED_URL_FILE.write_text(settings.SITE_URL)
        call_command("migrate", interactive=False, verbosity=0)
        if connection.vendor == "sqlite":
            sqlite.hold_to_file(Path(connection.settings_dict["NAME"]))
            start_nightly()
        if workers == 1:
            log_start([web.WEB, *WORKER_THREADS, BEAT])
            start_celery([*WORKER_THREADS, BEAT])
            web.serve(listener, self._prepare_greeting(bound, port))
        else:
            _check_connections(workers)
            log_start([BEAT, f"{workers} processes"])
            start_celery([BEAT])
            processes.supervise(workers, listener, host, lambda: self._prepare_greeting(bound, port)())

    @schema.in_one_line()
    def _prepare_greeting(self, bound: str, port: int) -> Callable[[], None]:
        """Gives what to do once the site is up, which needs no database."""
        if broker_is_up():
            _wait_for_timers()
        else:
            self.stderr.write("Redis does not answer: check REDIS_URL. Until it does, timers are slow.")
        owner_link = "" if ownership.owner() else ownership.new_link()
        words = greeting(bound, port, owner_link)
        connection.close()

        def greet() -> None:
            print(words, flush=True)
            if self.opens_browser:
                # Some browsers return only when they are closed.
                Thread(
                    target=_open_browser, args=[owner_link or f"{settings.SITE_URL}/"], daemon=True
                ).start()

        return greet


def _open_browser(url: str) -> None:
    if not webbrowser.open(url):
        print("No browser could be opened. Open the address above yourself.", flush=True)


def _be_the_only_server() -> sqlite3.Connection:
    """Two servers on one SQLite file would not hear of each other's moves."""
    database = connection.settings_dict["NAME"]
    try:
        held = lock.take(Path(f"{database}.lock"))
    except sqlite3.Error as error:
        sys.exit(f"Cannot use {database}.lock ({error}). Check TABLEE_DATA and DATABASE_URL.")
    if not held:
        sys.exit(
            f"Tablée is already running on {database}, at {settings.SITE_URL}. "
            "Use that site, stop it first, or set TABLEE_DATA to another folder."
        )
    return held


def _check_way_to_run(workers: int) -> None:
    if workers < 1:
        sys.exit(f"--workers is {workers}. Give it 1 or more.")
    if workers > 1 and sys.platform == "win32":
        sys.exit("--workers does not run on Windows. Leave it out.")
    if workers > 1 and (connection.vendor == "sqlite" or not settings.REDIS_URL):
        sys.exit("--workers needs PostgreSQL and Redis. Set DATABASE_URL and REDIS_URL, or leave it out.")


def _check_connections(workers: int) -> None:
    """With too few connections, the site would start and then fail once it is busy."""
    with connection.cursor() as cursor:
        cursor.execute("SHOW max_connections")
        allowed = int(cursor.fetchone()[0])
    if (needed := workers * CONNECTIONS_OF_A_PROCESS) > allowed:
        sys.exit(
            f"--workers {workers} needs {needed} connections, and PostgreSQL allows {allowed}. "
            "Raise its max_connections, or ask for fewer."
        )


def _wait_for_timers() -> None:
    """Waits for the first sweep, so that /healthz is right from the first request."""
    give_up = time.monotonic() + 5
    while not timers_are_running() and time.monotonic() < give_up:
        time.sleep(0.05)

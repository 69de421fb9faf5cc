"""A backup or a restore that a page has asked for.

It runs in a process of its own, since a busy thread would slow every move. All that is known of it is in
files, so any web process can tell how far it is, and none needs the database for that.
"""

import logging
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection
from threading import Thread

import msgspec
from django.conf import settings
from django.db import connection

from config.backups.progress import Report
from config.running import lock

logger = logging.getLogger(__name__)


def transfers() -> Path:
    """The folder of the backups that are on their way to or from a browser."""
    folder: Path = settings.TABLEE_DATA / "transfers"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


@dataclass(frozen=True)
class Job:
    command: str  # only one job of each command runs at a time
    asker: str = "owner"

    @property
    def file(self) -> Path:
        return transfers() / f"{self.command}.backup"

    def start(self, before: Callable[[], object], after: Callable[[], object] = lambda: None) -> bool:
        """Gives False, and calls neither function, if this command is already running."""
        if not (held := lock.take(self._lock)):
            return False
        try:
            self._reports.write_bytes(b"")
            before()
        except BaseException:
            held.close()
            raise
        Thread(target=self._run, args=[held, after], name=self.command, daemon=True).start()
        return True

    def is_running(self) -> bool:
        return lock.is_held(self._lock)

    def report(self) -> Report | None:
        """What the command said last, or None if this asker never started it."""
        if not self._reports.exists():
            return None
        *whole_lines, _unfinished = self._reports.read_bytes().split(b"\n")
        return msgspec.json.decode(whole_lines[-1], type=Report) if whole_lines else Report()

    def _run(self, held: Connection, after: Callable[[], object]) -> None:
        command = [
            sys.executable,
            "-m",
            "config",
            self.command,
            str(self.file),
            "--report",
            str(self._reports),
        ]
        with closing(held), closing(connection):
            done = subprocess.run(
                command, cwd=Path(__file__).parents[2], capture_output=True, text=True, errors="replace"
            )
            if done.returncode:
                logger.warning("The owner's %s failed: %s", self.command, done.stderr.strip())
            after()

    @property
    def _lock(self) -> Path:
        return transfers() / f"{self.command}.lock"

    @property
    def _reports(self) -> Path:
        return transfers() / f"{self.command}-{self.asker}.jsonl"

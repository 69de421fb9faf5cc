import os
import sys
from argparse import SUPPRESS, ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from config.backups.file import WrongBackup
from config.backups.progress import Progress
from config.backups.saving import back_up
from config.database import schema
from games.models import Heartbeat


class Command(BaseCommand):
    help = "Writes a consistent copy of the site, which may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--report", type=Path, help=SUPPRESS)

    def handle(self, *args: Any, file: Path, report: Path | None, verbosity: int, **options: Any) -> None:
        if sys.platform != "win32":
            os.nice(10)  # The players come first.
        with schema.in_one_line():
            try:
                heading = back_up(file, Progress(verbosity > 0, report))
            except OSError as error:
                sys.exit(f"Cannot write {file}: {error.strerror}.")
            except WrongBackup as error:
                sys.exit(str(error))
            Heartbeat.note_backup(heading.made_at)
        if verbosity:
            self.stdout.write(f"Wrote {file}, with {heading.rows:,} rows. It holds secrets: keep it private.")

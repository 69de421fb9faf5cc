import sys
from argparse import SUPPRESS, ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command

from config import environment
from config.backups.file import WrongBackup
from config.backups.progress import Progress, Report
from config.backups.restoring import restore
from config.database import schema
from games.models import Heartbeat


class Command(BaseCommand):
    help = "Puts a backup into a new or empty site, on either database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--report", type=Path, help=SUPPRESS)

    def handle(self, *args: Any, file: Path, report: Path | None, **options: Any) -> None:
        progress = Progress(reports=report)
        with schema.in_one_line():
            try:
                with file.open("rb") as opened:
                    heading = restore(opened, progress)
            except OSError as error:
                sys.exit(
                    f"Cannot read {file}: {error.strerror or 'it must be a file, since it is read twice'}."
                )
            except WrongBackup as error:
                progress.report(Report(flaw=error.flaw))
                sys.exit(f"{error} Nothing was changed.")
            has_key = self._adopt(heading.secret_key)
            progress.report(Report(made_at=heading.made_at, key_differs=not has_key))
            # This remakes Django's lists of types and permissions.
            call_command("migrate", interactive=False, verbosity=0, backup=False)
            Heartbeat.note_backup(heading.made_at)
        self.stdout.write(
            f"Restored the site as it was on {heading.made_at:%Y-%m-%d at %H:%M} UTC. Now start it."
        )

    def _adopt(self, secret_key: str) -> bool:
        """The links that the old site sent by mail are signed with its key."""
        if secret_key and not environment.text("SECRET_KEY"):
            environment.keep_secret_key(settings.TABLEE_DATA, secret_key)
        elif secret_key != settings.SECRET_KEY:
            self.stderr.write(
                "Set SECRET_KEY to the old site's, or the links that it gave out will not all work."
            )
            return False
        return True

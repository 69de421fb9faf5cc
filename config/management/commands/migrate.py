import sys
from typing import Any

from django.core.management import CommandParser
from django.core.management.commands import migrate
from django.db import connection

from config.backups import automatic
from config.database import schema


class Command(migrate.Command):
    help = "Brings the database up to this release. An embedded site is backed up first."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-backup", dest="backup", action="store_false")

    def handle(self, *args: Any, **options: Any) -> None:
        with schema.in_one_line():
            schema.refuse_newer_database()
            if connection.vendor == "sqlite" and not schema.applied():
                _refuse_beside_backups()
            only_looking = options["plan"] or options["check_unapplied"]
            keeps_backups = options["backup"] and not only_looking and connection.vendor == "sqlite"
            if keeps_backups and _is_behind():
                self._back_up()
            super().handle(*args, **options)
            if keeps_backups and automatic.upgrade_is_under_way() and not _is_behind():
                automatic.after_migrating()

    def _back_up(self) -> None:
        try:
            self.stdout.write(
                f"Before upgrading the database, it was backed up to {automatic.before_migrating()}"
            )
        except OSError as error:
            sys.exit(f"Cannot back up before upgrading ({error.strerror}). Make room in TABLEE_DATA.")


def _refuse_beside_backups() -> None:
    """A blank site would hide the loss, and its nightly backups would push out the good ones."""
    if newest := automatic.newest():
        sys.exit(
            f"The database {connection.settings_dict['NAME']} is empty or missing, but it has backups. "
            f'Bring back the newest with: tablee restore "{newest}". '
            f"Or move the folder {newest.parent} elsewhere and start again: "
            "the new site's owner's link can restore that file too."
        )


def _is_behind() -> bool:
    return bool(applied := schema.applied()) and applied != schema.known()

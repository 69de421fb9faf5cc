import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from games.records.format import WrongRecord
from games.records.reading import read_record
from games.records.verifying import verify


class Command(BaseCommand):
    help = "Replays a match's record from its seed, and says whether it all agrees."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--commitment", default="", help="the one that the table showed during the match")

    def handle(self, *args: Any, file: Path, commitment: str, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                record = read_record(opened)
            if "".join(commitment.lower().split()) not in ("", record.commitment.lower()):
                raise WrongRecord("The record's commitment is not the one that you gave.")
            verify(record)
        except OSError as error:
            sys.exit(f"Cannot read {file}: {error.strerror}.")
        except WrongRecord as error:
            sys.exit(str(error))
        self.stdout.write(f"It all agrees: {len(record.moves)} steps of {record.game}, {record.status}.")
        if not commitment:
            self.stdout.write(
                f"Check that the table showed this commitment from the start: {record.commitment}"
            )

"""How far a backup or a restore is, told to a terminal or to a page."""

import sys
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from config.backups.file import Flaw

T = TypeVar("T")
BACKING_UP, CHECKING, RESTORING = "Backing up", "Checking", "Restoring"


class Report(Struct, frozen=True, omit_defaults=True):
    doing: str = ""
    percent: int = 0
    flaw: Flaw | None = None  # for which a backup was refused
    made_at: datetime | None = None  # of the backup, once all has succeeded
    key_differs: bool = False


class Progress:
    """Shows progress on standard error: in place on a terminal, and otherwise as a line for each quarter.

    For a page, it adds each `Report` to a file instead, as a line of JSON.
    """

    def __init__(self, shown: bool = True, reports: Path | None = None) -> None:
        self.shown, self.reports = shown, reports
        self.on_terminal = sys.stderr.isatty()
        self.begin("", 0)

    def begin(self, doing: str, rows: int) -> None:
        self.doing, self.rows = doing, rows
        self.done = self.percent = 0

    def counting(self, rows: Iterable[T]) -> Iterator[T]:
        step = 1 if self.on_terminal or self.reports else 25
        for row in rows:
            yield row
            self.done += 1
            if (percent := 100 * self.done // self.rows) >= min(100, self.percent + step):
                self.percent = percent
                self._tell()

    def report(self, report: Report) -> None:
        if self.reports:
            with self.reports.open("ab") as file:
                file.write(msgspec.json.encode(report) + b"\n")

    def _tell(self) -> None:
        if self.reports:
            self.report(Report(self.doing, self.percent))
        elif self.shown:
            end = "\r" if self.on_terminal and self.percent < 100 else "\n"
            print(f"{self.doing}: {self.percent}% of {self.rows:,} rows", end=end, file=sys.stderr)

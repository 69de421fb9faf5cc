import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


class Progress:
    """Shows progress on standard error: in place on a terminal, and otherwise as a line for each quarter."""

    def __init__(self, doing: str, rows: int, shown: bool = True) -> None:
        self.doing, self.rows, self.shown = doing, rows, shown
        self.on_terminal = sys.stderr.isatty()
        self.done = self.percent = 0

    def counting(self, rows: Iterable[T]) -> Iterator[T]:
        for row in rows:
            yield row
            self.done += 1
            percent = 100 * self.done // self.rows
            if self.shown and percent >= min(100, self.percent + (1 if self.on_terminal else 25)):
                self.percent, end = percent, "\r" if self.on_terminal and percent < 100 else "\n"
                print(f"{self.doing}: {percent}% of {self.rows:,} rows", end=end, file=sys.stderr)

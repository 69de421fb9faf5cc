"""A backup as a file: gzip around lines of JSON. A heading, then the rows of each table in turn."""

import gzip
import os
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from enum import StrEnum, auto
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, BinaryIO, TypeVar

import msgspec
from msgspec import Meta, Struct

from config.database.schema import Migration

FORMAT = 1
LONGEST_LINE = 4 * 2**20
_GZIP = b"\x1f\x8b"
_UNPACKED = b'{"tablee_backup"'
T = TypeVar("T")


class Flaw(StrEnum):
    """Why a backup cannot be restored, for a page to say in its reader's language."""

    OTHER_FILE = auto()
    DAMAGED = auto()
    NEWER = auto()
    SITE_IN_USE = auto()


class WrongBackup(Exception):
    """Its text says what is wrong, and what to do."""

    def __init__(self, text: str, flaw: Flaw | None = None) -> None:
        super().__init__(text)
        self.flaw = flaw


class Table(Struct, frozen=True):
    model: str
    columns: list[str]
    rows: Annotated[int, Meta(ge=0, le=2**53)]


class Mark(Struct, frozen=True):
    """The part of a heading that every format has."""

    tablee_backup: int


class Heading(Mark, frozen=True):
    version: str
    made_at: datetime
    secret_key: Annotated[str, Meta(pattern=r"\A[ -~]*\Z")]  # empty if the operator set their own
    migrations: list[Migration]
    tables: list[Table]

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables)


def write(path: Path, heading: Heading, rows: Iterable[object]) -> None:
    """Writes a private draft first, so that a crash or a full disk leaves the last good backup."""
    if path.is_file():
        with path.open("rb") as old:
            if old.read(2) not in (b"", _GZIP):
                raise WrongBackup(f"{path} exists, and is no backup. Choose another name.")
    elif path.exists():
        raise WrongBackup(f"{path} is not a file. Give the backup a name, such as {path / 'tablee.backup'}.")
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".part")
    try:
        with os.fdopen(handle, "wb") as file:
            with gzip.GzipFile("", "wb", compresslevel=5, fileobj=file) as packed:
                packed.write(msgspec.json.encode(heading) + b"\n")
                packed.writelines(msgspec.json.encode(row) + b"\n" for row in rows)
            file.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


class Reader:
    def __init__(self, file: BinaryIO) -> None:
        file.seek(0)
        start = file.read(len(_UNPACKED))
        if not start.startswith((_GZIP, _UNPACKED)):
            raise _other_file()
        file.seek(0)
        # A browser or a file manager may have unpacked the backup.
        self._lines = _lines_of(file if start == _UNPACKED else gzip.GzipFile(fileobj=file, mode="rb"))
        first = next(self._lines, b"")
        if _decode(first, Mark, _other_file).tablee_backup > FORMAT:
            raise newer()
        self.heading = _decode(first, Heading)

    def rows(self, table: Table) -> Iterator[list[Any]]:
        """The caller must ask for each table's rows, in the heading's order."""
        count = 0
        for line in islice(self._lines, table.rows):
            if len(row := _decode(line, list[Any])) != len(table.columns):
                raise damaged()
            count += 1
            yield row
        if count < table.rows:
            raise damaged()

    def check_end(self) -> None:
        """gzip compares its checksum only at the end of the file."""
        if next(self._lines, None) is not None:
            raise damaged()


def newer() -> WrongBackup:
    return WrongBackup("A newer Tablée made this backup. Upgrade, then restore it.", Flaw.NEWER)


def damaged(how: str = "") -> WrongBackup:
    return WrongBackup(
        f"This backup is damaged or cut short{how and f' ({how})'}. Use another copy.", Flaw.DAMAGED
    )


def _other_file() -> WrongBackup:
    return WrongBackup("This file is no backup of Tablée.", Flaw.OTHER_FILE)


def _lines_of(file: gzip.GzipFile | BinaryIO) -> Iterator[bytes]:
    try:
        while line := file.readline(LONGEST_LINE):
            if not line.endswith(b"\n"):
                raise damaged()
            yield line
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise damaged() from error


def _decode(line: bytes, kind: type[T], otherwise: Callable[[], WrongBackup] = damaged) -> T:
    try:
        return msgspec.json.decode(line, type=kind)
    except (ValueError, RecursionError) as error:
        raise otherwise() from error

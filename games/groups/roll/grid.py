"""A pasted list as rows of cells."""

import csv
import re
import unicodedata

Row = list[str]
_INVISIBLE = re.compile("[\0-\x08\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
# Under the lone heading "Name", the comma of "Smith, Amy" is part of the name.
_ONE_COLUMN = re.compile(r"(?i)\s*(\w+ )?(name|nom|pupil|student|[eé]l[eè]ve) *\n([^,\n]+,[^,\n]+\n)+")


def rows_in(pasted: str) -> list[Row]:
    """Splits at the separator that the most lines have. Blank rows and ruled lines are dropped."""
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", pasted))
    lines = [f"{line}\n" for line in text.splitlines() if line.strip()]
    marks = "\t;|" if _ONE_COLUMN.fullmatch("".join(lines)) else "\t;|,"
    mark = max(marks, key=lambda mark: sum(mark in line for line in lines))
    try:
        rows = list(csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True))
    except csv.Error:
        rows = [line.replace('"', "").split(mark) for line in lines]
    # A quoted cell can hold several lines, which must not read as one name.
    rows = [[" ".join(cell.strip().replace("\n", " / ").split()) for cell in row] for row in rows]
    return [row for row in rows if "".join(row).strip(" -=_:")]


def cell_at(row: Row, column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""

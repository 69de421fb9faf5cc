"""Finding the pupils' names in whatever was pasted from a spreadsheet or a register."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from accounts.names import MAX_LENGTH, skeleton

# Column headings, without their case, accents and punctuation.
_GIVEN = re.compile(r"(first|given|preferred|fore|christian) ?names?|first|prenoms?( .*)?")
_FAMILY = re.compile(r"(last|family|sur) ?names?|last|nom (de famille|d usage)")
_WHOLE = re.compile(
    r"((full|pupil|student|child)( ?s)? )?names?|pupils?|students?|child|children"
    r"|noms?( (et )?prenoms?| complet| de l eleve| des eleves)?|eleves?|enfants?"
)
_NUMBER_OR_BULLET = re.compile(r"^(\d+\s*[.)°:–-]?|[-–•*])\s*(?=[^\W\d])")
# A date of birth or an address, on a line that has no columns.
_AFTER_THE_NAME = re.compile(r"\s+(\(|\S*@|\d+[/.-]\d).*")
_NAME = re.compile(r"[^\W\d_][^\d@:/]*( \d\d?)?")


@dataclass(frozen=True)
class Entry:
    """A pasted line. Its name is empty if it seems to be nobody's."""

    line: str
    name: str


@dataclass(frozen=True)
class _Person:
    given: str  # or the whole name, if nothing tells its parts apart
    family: str = ""


def read_register(pasted: str, taken: Iterable[str] = ()) -> list[Entry]:
    """Short names, which differ from each other and from those `taken`: Tom, Léa M., Léa D."""
    rows = _rows(pasted)
    people = _people(rows)
    names = _short_names([person for person in people if person.given], taken)
    return [
        Entry(" · ".join(filter(None, row)), names.pop(0) if person.given else "")
        for row, person in zip(rows, people, strict=True)
    ]


def _rows(pasted: str) -> list[list[str]]:
    lines = [line for line in unicodedata.normalize("NFKC", pasted).splitlines() if line.strip()]
    mark = next((mark for mark in "\t;|," if 2 * sum(mark in line for line in lines) >= len(lines)), "\t")
    try:
        # A spreadsheet quotes a cell that holds several lines.
        whole = (f"{_printable(line)}\n" for line in lines)
        rows = list(csv.reader(whole, delimiter=mark, skipinitialspace=True, strict=True))
    except csv.Error:
        rows = [_printable(line).replace('"', "").split(mark) for line in lines]
    rows = [[" ".join(cell.split()) for cell in row] for row in rows]
    if len(rows) == 1 and len(rows[0]) > 2 and all(map(_name_in, rows[0])) and not _is_heading(rows[0]):
        return [[cell] for cell in rows[0]]
    return [row for row in rows if any(row)]


def _printable(line: str) -> str:
    return "".join(letter for letter in line if letter.isprintable() or letter == "\t")


def _people(rows: Sequence[list[str]]) -> list[_Person]:
    heading = next((place for place, row in enumerate(rows) if _is_heading(row)), None)
    if heading is None:
        columns = _columns_of_names(rows)
        return [_person_in(" ".join(_cell(row, column) for column in columns)) for row in rows]
    given, family, whole = (_column(rows[heading], kind) for kind in (_GIVEN, _FAMILY, _WHOLE))
    if given is None and family is not None and whole is not None:
        given = whole
    elif family is None:
        family = whole  # Beside "Prénom", "Nom" is the family name.

    def person(row: list[str]) -> _Person:
        if _is_heading(row):
            return _Person("")
        if given is not None and _cell(row, given):
            return _Person(_cased(_cell(row, given)), _cased(_cell(row, family)))
        return _person_in(_cell(row, family))

    return [_Person("")] * heading + [person(row) for row in rows[heading:]]


def _is_heading(row: list[str]) -> bool:
    return any(_column(row, kind) is not None for kind in (_GIVEN, _FAMILY, _WHOLE))


def _column(row: list[str], kind: re.Pattern[str]) -> int | None:
    def plain(cell: str) -> str:
        letters = unicodedata.normalize("NFD", cell.casefold().replace("(s)", ""))
        return " ".join(re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c))))

    return next((place for place, cell in enumerate(row) if kind.fullmatch(plain(cell))), None)


def _columns_of_names(rows: Sequence[list[str]]) -> list[int]:
    """The first, and its neighbour if that is one too. "Girl" or "present" repeats too often for a name."""
    found = []
    for column in range(max(map(len, rows), default=0)):
        names = [name for row in rows if len(name := _cell(row, column)) > 1]
        if 2 * len(names) >= len(rows):
            found.append((column, 2 * len(set(names)) > len(names)))
    varied = [column for column, is_varied in found if is_varied] or [column for column, _ in found] or [0]
    return [column for column in varied[:2] if column <= varied[0] + 1]


def _cell(row: list[str], column: int | None) -> str:
    return _name_in(row[column]) if column is not None and column < len(row) else ""


def _name_in(cell: str) -> str:
    name = _AFTER_THE_NAME.sub("", _NUMBER_OR_BULLET.sub("", cell))
    return name if _NAME.fullmatch(name) else ""


def _person_in(whole: str) -> _Person:
    """A register writes "Martin, Léa" or "MARTIN Léa"."""
    family, _, given = (part.strip() for part in whole.partition(","))
    if not given:
        words = family.split()
        capitals = [word for word in words if word.isupper() and len(word.rstrip(".")) > 1]
        given, family = " ".join(word for word in words if word not in capitals), " ".join(capitals)
    return _Person(_cased(given), _cased(family)) if given else _Person(_cased(family))


def _cased(name: str) -> str:
    return name.title() if name.isupper() or name.islower() else name


def _short_names(people: Sequence[_Person], taken: Iterable[str]) -> list[str]:
    used = {skeleton(name) for name in taken}
    times = Counter(skeleton(person.given) for person in people)
    names = []
    for person in people:
        key = skeleton(person.given)
        name = person.given[:MAX_LENGTH].strip()
        if person.family and (times[key] > 1 or key in used):
            namesakes = [other.family for other in people if other != person and skeleton(other.given) == key]
            name = f"{name} {_telling_start(person.family, namesakes)}"[:MAX_LENGTH].strip()
        stem, number = name[: MAX_LENGTH - 4].strip(), 1
        while skeleton(name) in used:
            number += 1
            name = f"{stem} {number}"
        used.add(skeleton(name))
        names.append(name)
    return names


def _telling_start(family: str, others: Sequence[str]) -> str:
    for length in range(1, len(family) - 1):
        start = family[:length]
        if start[-1].isalpha() and not any(skeleton(other).startswith(skeleton(start)) for other in others):
            return f"{start}."
    return family

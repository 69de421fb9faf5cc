"""Finding the pupils' names in whatever was pasted from a spreadsheet or a register."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from accounts.lookalikes import skeleton
from accounts.names import MAX_LENGTH

# These column headings are written without their case, accents and punctuation.
_PUPIL = r"(pupil|student|eleve|enfant)s?|child(ren)?"
_WHOSE = re.compile(rf"^(({_PUPIL})( ?s)? )?((legal|preferred) (?=\w+ ?name))?| (de l |des )?({_PUPIL})$")
_GIVEN = re.compile(
    r"(first|given|preferred|fore|christian) ?names?|first"
    r"|prenoms?(?! (et )?nom|.* (parent|pere|mere|resp))( .*)?"
)
_FAMILY = re.compile(r"(last|family|sur) ?names?|last|nom (de famille|de naissance|d usage)")
_WHOLE = re.compile(
    rf"(full ?)?names?|last name first name|surname forename|{_PUPIL}"
    r"|noms?( (et )?prenoms?| complet)?|prenoms? (et )?noms?"
)
_KINDS = (_GIVEN, _FAMILY, _WHOLE)
# These words can be a heading, but also a role or somebody's surname.
_DOUBTFUL = re.compile(rf"{_PUPIL}|first|last")
_SURNAMES = ("child", "first", "last")
# A title, a total or another heading begins with one of these.
_NOBODY = re.compile(
    r"((first |last |sur|fore)?names?|(pre)?noms?|classe?|liste|total|effectif|teacher|enseignante?)\b"
    r"|(sex|gender|parent|guardian|responsable|note|comment)s?$"
)
_NUMBER_OR_BULLET = re.compile(r"^(\d+\s*[.)°:–-]?|[-–•*])\s*(?=[^\W\d])")
# This finds a date of birth or an address on a line that has no columns.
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
    heading = _place_of_heading(rows)
    if heading is None:
        columns = _columns_of_names(rows)
        return [_person_in(" ".join(filter(None, (_cell(row, at) for at in columns)))) for row in rows]
    given, family, whole = (_columns(rows[heading], kind) for kind in _KINDS)
    if family and whole and not given:
        given = whole
    else:
        family += whole  # Beside "Prénom", "Nom" is the family name.

    def person(row: list[str]) -> _Person:
        first, last = (next(filter(None, (_cell(row, at) for at in kind)), "") for kind in (given, family))
        if first and not _is_nobody(first):
            return _Person(_cased(first), _cased(last))
        return _person_in(last)

    return [_Person("")] * (heading + 1) + [person(row) for row in rows[heading + 1 :]]


def _place_of_heading(rows: Sequence[list[str]]) -> int | None:
    """The heading is the first row that names the most columns, since a title above can be "Students"."""
    kinds = [sum(bool(_columns(row, kind)) for kind in _KINDS) if _is_heading(row) else 0 for row in rows]
    if any(kinds):
        return kinds.index(max(kinds))
    columns = _columns_of_names(rows)
    return next((place for place in range(len(rows)) if _heads_names(rows[place:], columns)), None)


def _is_heading(row: list[str]) -> bool:
    """Says whether a row is a heading beyond doubt."""
    sure = [cell for cell in row if not _DOUBTFUL.fullmatch(_plain(cell))]
    return any(_columns(sure, kind) for kind in _KINDS)


def _heads_names(rows: Sequence[list[str]], columns: Sequence[int]) -> bool:
    """Whether "Child" or the like, in the first row, is a heading. Beside "Amy" it is her surname."""
    top, *below = rows
    for column in columns:
        if _DOUBTFUL.fullmatch(word := _plain(_cell(top, column))):
            if column == columns[0] and word not in _SURNAMES:
                return True
            beside = [name for other in columns if (name := _cell(top, other))]
            are_whole = 2 * sum(" " in _cell(row, column) for row in below) > len(below)
            return are_whole or all(map(_is_nobody, beside))
    return False


def _columns(row: list[str], kind: re.Pattern[str]) -> list[int]:
    return [place for place, cell in enumerate(row) if kind.fullmatch(_WHOSE.sub("", _plain(cell)))]


def _plain(cell: str) -> str:
    letters = unicodedata.normalize("NFD", cell.casefold().replace("(s)", ""))
    return " ".join(re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c))))


def _is_nobody(name: str) -> bool:
    plain = _plain(name)
    return bool(_DOUBTFUL.fullmatch(plain) or _NOBODY.match(plain) or _is_heading([name]))


def _columns_of_names(rows: Sequence[list[str]]) -> list[int]:
    """Finds the first column of names, and its neighbour if it has names too. "Girl" repeats too often."""
    found = []
    for column in range(max(map(len, rows), default=0)):
        names = [name for row in rows if len(name := _cell(row, column)) > 1]
        if 2 * len(names) >= len(rows):
            found.append((column, 2 * len(set(names)) > len(names)))
    varied = [column for column, is_varied in found if is_varied] or [column for column, _ in found] or [0]
    return [column for column in varied[:2] if column <= varied[0] + 1]


def _cell(row: list[str], column: int) -> str:
    return _name_in(row[column]) if column < len(row) else ""


def _name_in(cell: str) -> str:
    name = _AFTER_THE_NAME.sub("", _NUMBER_OR_BULLET.sub("", cell))
    return name if _NAME.fullmatch(name) else ""


def _person_in(whole: str) -> _Person:
    """A register writes "Martin, Léa" or "MARTIN Léa"."""
    if _is_nobody(whole):
        return _Person("")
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

"""Finding where a list has its names. Whatever is not plainly regular is left for the teacher to say."""

import re
import unicodedata
from statistics import mode
from typing import NamedTuple

from games.groups.roll.grid import Row, cell_at
from games.groups.roll.names import AROUND_A_NAME, name_in, plain

# All these words are written as `plain` leaves them.
_PUPIL = "(pupil|student|member|player|eleve|enfant|membre|joueur|adherent)s?"
_HEADING = f"(({_PUPIL}|child|legal|preferred)( s)? )?(%s)( s)?( (de l |du |des )?{_PUPIL})?"
_GIVEN = _HEADING % "(first|given|preferred|fore|christian) ?names?|first|prenoms?( 1| usuel)?"
_FAMILY = _HEADING % "(last|family|sur) ?names?|last|nom de (famille|naissance)"
_BOTH = "(full ?|last name first |first name last )names?|noms? (et )?prenoms?|prenoms? (et )?noms?"
_WHOLE = _HEADING % f"names?|noms?( complet)?|{_BOTH}|{_PUPIL}"
_SOME_NAME = re.compile("name|nom|known|given|^pre|^$")
_STAFF = "teacher|staff|enseignante?|prof(esseure?)?|maitresse|adulte?"
_NOBODY = re.compile(
    rf"\b({_PUPIL}|{_STAFF}|(first|last|sur|fore|nick)?name|(pre)?nom|pseudo|classe?|liste?|register|school"
    "|ecole|college|club|groupe?|team|equipe|table|room|year|grade|reception|cp|gs|mr|ms|miss|mme|madame"
    "|monsieur|total|effectif|average|moyenne|absente?|sexe?|gender|(fe)?male|boy|girl|garcon|fille|masculin"
    r"|feminin|parent|note|comment|children|kid|and|et|the)s?\b|^child$|^les "
)


class Pointing(NamedTuple):
    """Where the names are. If several columns hold names, each of their cells is a person."""

    rows: list[int]
    columns: list[int]  # There are none while it is unclear which hold the names.
    family: int | None = None


def read(rows: list[Row]) -> tuple[Pointing, list[int]]:
    """Gives where the names seem to be, and the rows that are unlike the others."""
    top = next((at for kind in (_GIVEN, _WHOLE) for at, row in enumerate(rows) if _headed(row, kind)), -1)
    heading, body = rows[top] if top >= 0 else [], rows[top + 1 :]
    usual = mode([found for row in body if (found := _columns_of_names(row))] or [()])
    columns, family = _by_heading(heading, body, usual) if heading else _by_capitals(body, usual)
    shapes = {at: _shape(row, heading, columns, family) for at, row in enumerate(body, top + 1)}
    common = mode([shape for shape in shapes.values() if shape] or [None])
    odd = {at for at, shape in shapes.items() if shape != common}
    # A title above the heading is passed over, unless it could be a pupil.
    odd |= {at for at in range(top) if set(columns) & set(_columns_of_names(rows[at]))}
    if columns and not heading and _begins_with_a_title([cell_at(row, columns[0]) for row in rows]):
        odd.add(0)
    return Pointing([at for at in shapes if at not in odd], columns, family), sorted(odd)


def _by_heading(heading: Row, body: list[Row], usual: tuple[int, ...]) -> tuple[list[int], int | None]:
    given, family, whole = (_headed(heading, kind) for kind in (_GIVEN, _FAMILY, _WHOLE))
    if len(given or whole) > 1:
        return [], None
    if given or family:
        return given or whole, min(family or whole, default=None)
    # Beside a heading such as "Known as" or a misspelt "Prénom", single words may well be family names.
    unknown = [at for at in usual if at not in whole and _SOME_NAME.search(plain(cell_at(heading, at)))]
    return [] if unknown and not mode(" " in cell_at(row, whole[0]) for row in body) else whole, None


def _by_capitals(rows: list[Row], usual: tuple[int, ...]) -> tuple[list[int], int | None]:
    capitals = [at for at in usual if mode(cell_at(row, at).isupper() for row in rows)]
    others = [at for at in usual if at not in capitals]
    is_one_line = len(rows) == 1 and len(others) == len(rows[0]) > 2 and " " not in "".join(rows[0])
    if is_one_line or (len(others) == 1 and len(capitals) <= 1):
        return others, min(capitals, default=None)
    return capitals if len(capitals) == 1 == mode(map(len, rows)) else [], None


def _shape(row: Row, heading: Row, columns: list[int], family: int | None) -> tuple[object, ...]:
    """In a regular list, this is the same for every row. It is empty if the row seems to be nobody's."""
    if not columns:
        return _columns_of_names(row)
    cell = cell_at(row, columns[0])
    spills = heading and (any(row[len(heading) :]) or ("," in cell and _headed(heading, _GIVEN)))
    if spills or not _is_name(cell) or _headed(row, _STAFF):
        return ()
    is_swapped = cell.isupper() and cell_at(row, family).istitle()
    is_split = family is None and bool(name_in(cell)[1])
    return is_swapped, is_split, bool(AROUND_A_NAME.search(cell)), () if heading else _columns_of_names(row)


def _begins_with_a_title(cells: list[str]) -> bool:
    """A title has more words than any name below it, or is alone in capitals. An initial is no word."""
    sizes = [(len(re.findall(r"\S[^\s.]+", cell)), cell.isupper()) for cell in cells]
    return len(sizes) > 1 and sizes[0] > max(sizes[1:]) and not name_in(cells[0])[1]


def _headed(row: Row, words: str) -> list[int]:
    return [column for column, cell in enumerate(row) if re.fullmatch(words, plain(cell))]


def _columns_of_names(row: Row) -> tuple[int, ...]:
    return tuple(column for column, cell in enumerate(row) if _is_name(cell))


def _is_name(cell: str) -> bool:
    name = AROUND_A_NAME.sub("", cell).replace(",", " ", 1)
    is_letters = all(unicodedata.category(letter)[0] in "LM" or letter in "-– .'’" for letter in name)
    words = name_in(cell)[0].split()
    remarks = [word for word in words if word == "-" or (word.islower() and len(word) > 3)]
    is_more = remarks or sum(map(str.istitle, words)) > 4
    return len(plain(name)) > 1 and is_letters and not is_more and not _NOBODY.search(plain(name))

"""From a name as a list writes it to the short one that players see."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import pairwise

Name = tuple[str, str]  # The given and the family name. If nothing tells them apart, the first has both.
# A number or a bullet can stand before a name, and a date of birth or an address after it.
AROUND_A_NAME = re.compile(r"^(\d+\s*[.)°:–-]?|[-–•*])\s*(?=[^\W\d])|\s+(\S+@\S+|\d+[/.-]\d+[/.-]\d+\b.*)$")


def name_in(cell: str, family: str = "") -> Name:
    """A list marks the family name by a column, by a comma (Martin, Léa) or by capitals (MARTIN Léa)."""
    given = AROUND_A_NAME.sub("", cell).strip(", ")
    words = given.split()
    others = [word for word in words if word[0].isupper() and not (word.isupper() or _has_capitals(word))]
    if family:
        given, family = given.partition(",")[0], family.removeprefix(f"{given} ")
    elif "," in given:
        family, given = given.split(",")[:2]
    elif others and _has_capitals(given):
        given, family = " ".join(others), " ".join(word for word in words if word not in others)
    return _cased(given.strip()), _cased(family.strip())


def short_names(people: Sequence[Name], taken: Iterable[str] = ()) -> list[str]:
    """They differ from each other and from those `taken`: Tom, Léa M., Léa D."""
    used, names = set(map(plain, taken)), []
    plainly = [(plain(given), plain(family)) for given, family in people]
    for (given, family), (key, own) in zip(people, plainly, strict=True):
        namesakes = [theirs for other, theirs in plainly if other == key]
        if family and (len(namesakes) > 1 or key in used):
            given = f"{given} {_telling_start(family, set(namesakes) - {own})}"
        name, number = given, 2
        while plain(name) in used:
            name, number = f"{given} {number}", number + 1
        used.add(plain(name))
        names.append(name)
    return names


def plain(text: str) -> str:
    """Without case, accents and punctuation. Elia and Ella stay two names, though they can look alike."""
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return " ".join(re.sub(r"[!-/:-@\[-`’]", " ", unaccented.casefold()).split())


def _has_capitals(text: str) -> bool:
    """Two in a row are enough, as in McDONALD."""
    return any(one.isupper() and other.isupper() for one, other in pairwise(text))


def _cased(name: str) -> str:
    return name.title() if name.isupper() or name.islower() else name


def _telling_start(family: str, others: set[str]) -> str:
    starts = (family[:length] for length in range(1, len(family) - 1) if family[length - 1].isalpha())
    telling = (f"{start}." for start in starts if not any(other.startswith(plain(start)) for other in others))
    return next(telling, family)

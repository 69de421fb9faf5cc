"""When two names could be taken for each other. The match engine uses this, so it imports no Django."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from confusable_homoglyphs import confusables

# Nobody may take a name that looks like one of these.
BOT_NAMES = ("Bot Pip", "Bot Mo", "Bot Zia", "Bot Tao", "Bot Lu")
_ACCENTS = re.compile("[\u0300-\u036f]")


def tidy(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip()


def skeleton(name: str) -> str:
    """The same for names that differ only by case, by accents or by letters that look alike."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFD", tidy(name).casefold()))
    twins = (_ascii_twin(letter) or _ascii_twin(letter.upper()) or letter for letter in plain)
    # A capital I reads as an l, and case does not count.
    return "".join(twins).lower().translate(str.maketrans("i10_", "llo-")).replace("rn", "m")


def skeletons(name: str) -> set[str]:
    """Also as it looks with its capitals: a Greek Ν passes for an N, and its small ν for a v."""
    return {skeleton(name), skeleton("".join(_ascii_twin(letter) or letter for letter in name))}


def gist(name: str) -> str:
    """The same for names that also differ by their spaces and punctuation."""
    return re.sub("[- .'’]", "", skeleton(name))


def has_namesake(name: str, others: Iterable[str]) -> bool:
    mine = skeletons(name)
    return any(mine & skeletons(other) for other in others)


@cache
def _ascii_twin(letter: str) -> str | None:
    if letter.isascii():
        return letter
    twins = (twin["c"] for twin in confusables.confusables_data.get(letter, ()))
    return next((twin for twin in twins if twin.isascii() and twin.isalnum()), None)

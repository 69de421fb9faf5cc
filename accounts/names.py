"""Names: what one may be, and when two could be taken for each other."""

import re
import unicodedata
from functools import cache

from confusable_homoglyphs import categories, confusables
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_LENGTH = 30
BOT_NAMES = ("Bot Pip", "Bot Mo", "Bot Zia", "Bot Tao", "Bot Lu")
_RESERVED = (
    *("admin", "administrator", "administrateur", "administratrice", "root", "staff", "system", "système"),
    *("moderator", "modérateur", "modératrice", "moderation", "Tablée", "bot", "robot", "stand-in"),
    *BOT_NAMES,
)
# Japanese and Korean each write one name in several scripts.
_WRITTEN_TOGETHER = ({"HAN", "HIRAGANA", "KATAKANA"}, {"HAN", "HANGUL"})
_ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode counts these as letters or marks, but they draw nothing.
_BLANKS = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\U000e0100-\U000e01ef]")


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


def guest_name(typed: str) -> str:
    """As it will be stored, or `ValidationError`. It is never typed to log in, so it may be “Léa M.”."""
    name = " ".join(tidy(typed).split())
    check_form(name, also=" .'’")
    return name


def as_guest(name: str) -> str:
    """No account's name has brackets, so this cannot pass for one."""
    return _("%(name)s (guest)") % {"name": name}


def split_mark(shown: str) -> tuple[str, str]:
    """What `as_guest` gave, as the name and its mark. The mark is empty if there is none."""
    name, bracket, rest = shown.partition("(")
    return " ".join(name.split()), bracket + rest


def check_form(name: str, also: str = "") -> None:
    if len(name) > MAX_LENGTH:
        raise ValidationError(_("A name has at most %(limit)d characters.") % {"limit": MAX_LENGTH})
    rest = "".join(character for character in name if character not in also)
    if not rest.strip("-_") or _BLANKS.search(rest) or not all(map(_may_be_in_name, rest)):
        raise ValidationError(_("A name has only letters, digits, “-” and “_”, like Zoé or Jean-Luc."))
    scripts = categories.unique_aliases(name) - {"COMMON", "INHERITED"}
    if len(scripts) > 1 and not any(scripts <= together for together in _WRITTEN_TOGETHER):
        raise ValidationError(_("A name cannot mix letters from different alphabets."))
    if {_joined(form) for form in skeletons(rest)} & {_joined(skeleton(word)) for word in _RESERVED}:
        raise ValidationError(_("This name is kept for the site and its bots. Choose another."))


def _may_be_in_name(character: str) -> bool:
    category = unicodedata.category(character)
    return character in "-_0123456789" or category[0] == "L" or category in ("Mn", "Mc")


def _joined(name: str) -> str:
    return re.sub("[- ]", "", name)


@cache
def _ascii_twin(letter: str) -> str | None:
    if letter.isascii():
        return letter
    twins = (twin["c"] for twin in confusables.confusables_data.get(letter, ()))
    return next((twin for twin in twins if twin.isascii() and twin.isalnum()), None)

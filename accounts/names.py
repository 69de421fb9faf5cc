"""What a name may be."""

import re
import unicodedata

from confusable_homoglyphs import categories
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.lookalikes import BOT_NAMES, skeleton, skeletons, tidy

MAX_LENGTH = 30
_RESERVED = (
    *("admin", "administrator", "administrateur", "administratrice", "root", "staff", "system", "système"),
    *("moderator", "modérateur", "modératrice", "moderation", "Tablée", "bot", "robot", "stand-in"),
    *BOT_NAMES,
)
# Japanese and Korean each write one name in several scripts.
_WRITTEN_TOGETHER = ({"HAN", "HIRAGANA", "KATAKANA"}, {"HAN", "HANGUL"})
# Unicode counts these as letters or marks, but they draw nothing.
_BLANKS = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\U000e0100-\U000e01ef]")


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

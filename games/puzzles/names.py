"""A puzzle's name is the last part of its address: a day such as `2026-12-25`, or a level and a number."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from django.http import Http404
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games.puzzles.making import games_with_puzzles
from games.puzzles.making.values import LEVELS, Level

FIRST_DAY = date(2025, 1, 1)
LEVEL_NAMES = {
    "easy": pgettext_lazy("puzzle", "Easy"),
    "normal": pgettext_lazy("puzzle", "Normal"),
    "hard": pgettext_lazy("puzzle", "Hard"),
}


def today() -> date:
    """In UTC, so that a family in two time zones has one puzzle."""
    return timezone.now().date()


@dataclass(frozen=True)
class Name:
    game: str
    day: date | None = None
    level: Level = "normal"
    number: int = 0

    def __str__(self) -> str:
        return self.day.isoformat() if self.day else f"{self.level}-{self.number}"

    @property
    def url(self) -> str:
        return reverse("named_puzzle", args=[self.game, str(self)])

    @property
    def is_todays(self) -> bool:
        return self.day == today()

    @property
    def seed(self) -> bytes:
        """The secret key keeps anybody from working out tomorrow's answers from the source."""
        return salted_hmac("puzzles", f"{self.game} {self}", algorithm="sha256").digest()

    @property
    def title(self) -> str:
        if self.day:
            return _("Puzzle of %(day)s") % {"day": date_format(self.day)}
        return _("Puzzle %(number)d · %(level)s") % {"number": self.number, "level": LEVEL_NAMES[self.level]}


def require_puzzles(game: str) -> None:
    if game not in games_with_puzzles():
        raise Http404


def read_name(game: str, text: str) -> Name:
    """Today's for no text. Raises `Http404` for what names no puzzle, such as a day that is still to come."""
    require_puzzles(game)
    for level in LEVELS:
        if numbered := re.fullmatch(f"{level}-([1-9][0-9]{{0,8}})", text):
            return Name(game, level=level, number=int(numbered[1]))
    with suppress(ValueError):
        day = date.fromisoformat(text) if text else today()
        if min(FIRST_DAY, today()) <= day <= today():
            return Name(game, day)
    raise Http404

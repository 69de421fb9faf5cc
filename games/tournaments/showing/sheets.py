"""A tournament as CSV files, which a spreadsheet opens as they are."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import TypeAlias

from django.utils import translation
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.display import display_of
from games.tournaments.points import BYE
from games.tournaments.results import Results
from games.tournaments.showing.numbers import written
from games.tournaments.showing.tables import glances_at, seats_at

Row: TypeAlias = Sequence[str | int | Fraction | None]

DECIMALS = 6
# Without this mark, Excel does not read a file as UTF-8.
_BYTE_ORDER_MARK = "\ufeff"
_MONTHS = """
    jan janv january janvier feb february fév févr février mar march mars apr april avr avril may mai
    jun june juin jul july juil juillet aug august août sep sept september septembre oct october octobre
    nov november novembre dec december déc décembre
""".split()  # noqa: SIM905
_MONTH = "|".join(_MONTHS)
# Such as 007, 1e5, 3pm or May 2. A match's id that only begins with a digit is left as it is.
_NUMBER_OR_DATE = rf"(?=.*\d)(?:\d|{_MONTH})(?:[\W\d]|e|[ap]m?|{_MONTH})*"
# Anything that begins with a sign could be a formula.
_NOT_READ_AS_TEXT = re.compile(rf"\W.*|true|false|vrai|faux|{_NUMBER_OR_DATE}", re.IGNORECASE | re.DOTALL)


def standings_csv(results: Results, language: str = "en") -> bytes:
    """In English it has commas and decimal points. In French it has semicolons and decimal commas."""
    with translation.override(language):
        return _csv(_standings(results))


def matches_csv(results: Results, language: str = "en") -> bytes:
    """It has a row for each seat of each match, and for each bye."""
    with translation.override(language):
        return _csv(_matches(results))


def _standings(results: Results) -> Iterator[Row]:
    yield _("Rank"), _("Name"), _("Points"), _("Rivals’ points"), _("Wins")
    for rank, entry, tally in results.standings:
        yield rank, str(entry), tally.points, tally.rivals_points, tally.wins


def _matches(results: Results) -> Iterator[Row]:
    about_table = pgettext("of a tournament", "Round"), _("Game"), _("Table"), _("Match"), _("Status")
    yield *about_table, _("Seat"), _("Name"), _("Score"), _("Rank"), _("Points"), _("Remark")
    seen = glances_at(results.rounds)
    for one in results.rounds:
        played = one.round.number, str(display_of(one.round.game).name)
        for table in one.tables:
            glance = seen.get(table.match_id or "")
            at_table = *played, table.number, table.match_id, glance.state if glance else ""
            for seat in seats_at(table, glance):
                number, nothing = seat.position + 1, Fraction() if table.is_over else None
                if seat.in_place_of:
                    yield *at_table, number, seat.in_place_of, None, None, nothing, _("seat handed over")
                score = seat.score if table.is_over else None
                remark = _("forfeited") if seat.forfeited else _("bot") if seat.is_bot else ""
                yield *at_table, number, seat.name, score, seat.rank, seat.points, remark
        for entry in one.byes:
            yield *played, None, None, _("Bye"), None, str(entry), None, None, BYE, ""


def _csv(rows: Iterable[Row]) -> bytes:
    file = io.StringIO()
    if get_format("DECIMAL_SEPARATOR") == ",":
        # LibreOffice also splits at commas unless told otherwise, so a decimal comma needs quotes.
        writer = csv.writer(file, delimiter=";", quoting=csv.QUOTE_NONNUMERIC)
    else:
        writer = csv.writer(file)
    writer.writerows(map(_cell, row) for row in rows)
    return (_BYTE_ORDER_MARK + file.getvalue()).encode()


def _cell(value: str | int | Fraction | None) -> str | int | None:
    if isinstance(value, Fraction):
        return written(value, DECIMALS)
    if isinstance(value, str) and _NOT_READ_AS_TEXT.fullmatch(value):
        return f"'{value}"
    return value

"""A round's tables, as a spectator may see them.

Draw one with `{% include "tournaments/round.html" with round=… %}`, on a page that links `standings.css`.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString

from games.display import display_of
from games.display.remembering import in_one_language, joined, piece
from games.models import Entry, Status
from games.models.match import UNDER_WAY
from games.rules.registry import GAMES
from games.tournaments.results import RoundResults, Table
from games.tournaments.showing.glances import Glance, SeatAtAGlance, glances


class ShownSeat(NamedTuple):
    position: int
    name: str
    is_you: bool = False
    is_bot: bool = False
    score: int | None = None
    rank: int | None = None
    points: Fraction | None = None
    awaited: bool = False
    note: str = ""
    in_place_of: str = ""  # the player whose seat was handed over
    forfeited: bool = False
    animal: str = ""


class ShownRound(NamedTuple):
    number: int
    game: str
    tables: SafeString
    byes: Sequence[Entry]
    about_scores: str
    lowest_wins: bool


def shown_round(
    results: RoundResults, reader: int | None = None, link: Callable[[str], str] | None = None
) -> ShownRound:
    """The reader's own table is marked and linked. `link` gives an address for every match's id instead."""
    return shown_rounds([results], reader, link)[0]


def shown_rounds(
    rounds: Sequence[RoundResults], reader: int | None = None, link: Callable[[str], str] | None = None
) -> list[ShownRound]:
    seen = glances_at(rounds)

    def drawn(results: RoundResults, table: Table) -> SafeString:
        glance = seen.get(table.match_id or "")
        seats = tuple(seats_at(table, glance, reader))
        url = ""
        if table.match_id and link:
            url = link(table.match_id)
        elif table.match_id and any(seat.is_you for seat in seats):
            url = reverse("table", args=[table.match_id])
        state = glance.state if glance else ""
        return _table(results.round.number, table.number, table.status, state, seats, url)

    with in_one_language():
        return [_round(one, joined(drawn(one, table) for table in one.tables)) for one in rounds]


def glances_at(rounds: Sequence[RoundResults]) -> dict[str, Glance]:
    return glances([table.match_id for results in rounds for table in results.tables if table.match_id])


def seats_at(table: Table, glance: Glance | None, reader: int | None = None) -> Iterator[ShownSeat]:
    """Every seat of the table, with its bots and whoever was handed a seat. A draft has no glance."""
    sitters = dict(enumerate(glance.seats)) if glance else {}
    seated = {player.position: player for player in table.players if not player.replaced}
    replaced = {player.position: str(player.entry) for player in table.players if player.replaced}
    for position in sorted({*sitters, *seated, *replaced}):
        sitter, player = sitters.get(position, _NOBODY), seated.get(position)
        former = replaced.get(position, "")
        if name := str(player.entry) if player else sitter.name:
            yield ShownSeat(
                position,
                name,
                is_you=player is not None and reader is not None and player.entry.user_id == reader,
                is_bot=sitter.is_bot,
                score=sitter.score,
                rank=sitter.rank,
                points=player.points if player else None,
                awaited=sitter.awaited,
                note=sitter.note,
                in_place_of=former,
                forfeited=player is not None and player.forfeited,
                animal=sitter.animal,
            )
        elif former:
            yield ShownSeat(position, former)


_NOBODY = SeatAtAGlance(name=None, is_bot=False, score=None, rank=None, awaited=False, note="")


def _round(results: RoundResults, tables: SafeString) -> ShownRound:
    game = results.round.game
    is_under_way = any(table.status in UNDER_WAY for table in results.tables)
    about_scores = str(display_of(game).chart_note) if is_under_way else ""
    return ShownRound(results.round.number, game, tables, results.byes, about_scores, GAMES[game].lowest_wins)


@piece("tournaments/showing/table.html")
def _table(
    round: int, number: int, status: Status | None, state: str, seats: Sequence[ShownSeat], url: str
) -> dict[str, Any]:
    return {"round": round, "number": number, "status": status, "state": state, "seats": seats, "url": url}

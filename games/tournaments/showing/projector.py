"""What the projector's page shows at each stage of a tournament."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from accounts.models import User
from accounts.sharing.qr import qr_svg
from games.models import Entry, Round, Tournament
from games.models.times import now_ms, to_ms
from games.tournaments.results import Results, RoundResults, Standing
from games.tournaments.showing.tables import shown_rounds

STEPS = 3
NAMES_ON_A_STEP = 4


class Step(NamedTuple):
    """Players who share a rank share a step of the podium."""

    rank: int
    named: Sequence[Standing]
    others: int  # those for whom the step has no room


def screen(results: Results, viewer: User) -> dict[str, Any]:
    tournament = results.tournament
    context: dict[str, Any] = {"tournament": tournament, "results": results, "now": now_ms()}
    if tournament.is_over:
        return context | {"podium": podium(results)}
    if not results.rounds:
        return context | _arrivals(results, viewer)
    latest = results.rounds[-1].round
    return context | {"latest": latest, "rounds": shown_rounds(_current(results)), **_time_left(latest)}


def podium(results: Results) -> list[Step]:
    """A cancelled tournament has none, and nobody stands on it without a point."""
    if results.tournament.status != Tournament.Status.FINISHED:
        return []
    best = [one for one in results.standings if one.rank <= STEPS and one.tally.points]
    tied = [(rank, list(players)) for rank, players in groupby(best, key=lambda one: one.rank)]
    return [Step(rank, players[:NAMES_ON_A_STEP], len(players[NAMES_ON_A_STEP:])) for rank, players in tied]


def _arrivals(results: Results, viewer: User) -> dict[str, Any]:
    tournament = results.tournament
    expected = [
        one for one in results.entries if one.plays_on or (one.user and one.state == Entry.State.AWAITED)
    ]
    # The invitation lets anybody in, so only somebody who runs the tournament may show it.
    invites = not tournament.is_lesson and tournament.is_run_by(viewer)
    return {
        "arrivals": sorted(expected, key=lambda entry: entry.user.skeleton if entry.user else ""),
        "present": sum(entry.plays_on for entry in expected),
        "qr": qr_svg(tournament.invite_url) if invites else None,
    }


def _current(results: Results) -> list[RoundResults]:
    """A lesson's rounds may overlap, so an earlier one stays while any of its tables plays."""
    *earlier, latest = results.rounds
    return [latest, *(one for one in reversed(earlier) if not all(table.is_over for table in one.tables))]


def _time_left(round: Round) -> dict[str, int]:
    if round.ends_at is None or round.ended_at:
        return {}
    ends = to_ms(round.ends_at)
    return {"left": max(0, ends - to_ms(round.paused_at))} if round.paused_at else {"until": ends}

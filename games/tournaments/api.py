"""Tournaments in the JSON API."""

from datetime import timedelta
from typing import Annotated, Any, Literal

from django.conf import settings
from django.http import HttpResponse
from ninja import Field, Query, Router, Schema

from accounts import limits
from games.models import Tournament
from games.tables.api.schemas import Body, Clock, Joining
from games.tournaments import entries, finding, opening, rounds
from games.tournaments.results import RoundResults, results_of
from games.tournaments.showing.sheets import standings_csv
from games.web.api import Request, answer, answers

router = Router()

TOURNAMENT = "/tournaments/{slug:tournament_id}"


class NewTournament(Body):
    name: str
    games: list[str] = Field(description="They are played in turn, a round each.")
    format: Literal["swiss", "round_robin"]
    table_size: int
    rounds: int
    options: dict[str, dict[str, Any]] = Field({}, description="By game.")
    pace: Literal["live", "correspondence"] = "live"
    clock: Clock | None = None
    rated: bool = False
    aids: bool = True
    holidays: bool = Field(True, description="If false, a player's clock runs through their holiday.")
    round_seconds: int | None = Field(
        None, ge=0, le=10**9, description="How long a round may last. By correspondence, 28 days if left out."
    )
    starts_rounds: bool = Field(True, description="If false, each round waits for another `start`.")


class PairedTable(Schema):
    match: str
    players: list[str] = Field(description="In seat order. The first starts.")


class BegunRound(Schema):
    game: str
    tables: list[PairedTable]
    byes: list[str]
    ends: str | None = Field(description="When its unfinished matches are ranked as they stand.")


class Standing(Schema):
    name: str
    points: float
    rank: int
    rivals_points: float = Field(description="The first tie-break.")
    wins: int = Field(description="The second tie-break.")
    withdrawn: bool


class ShownTournament(Schema):
    id: str
    url: str
    invite: str
    invite_url: str
    name: str
    status: Tournament.Status
    format: Tournament.Format
    games: list[str]
    table_size: int
    planned_rounds: int
    pace: str
    rated: bool
    holidays: bool
    rounds: list[BegunRound]
    standings: list[Standing]


class TournamentPage(Schema):
    items: list[ShownTournament]
    count: int


def _shown(tournament: Tournament) -> dict[str, Any]:
    results = results_of(tournament)
    return {
        "id": tournament.id,
        "url": settings.SITE_URL + tournament.get_absolute_url(),
        "invite": tournament.invite,
        "invite_url": tournament.invite_url,
        "name": str(tournament),
        "status": str(tournament.status),
        "format": str(tournament.format),
        "games": tournament.games,
        "table_size": tournament.table_size,
        "planned_rounds": tournament.planned_rounds,
        "pace": str(tournament.pace),
        "rated": tournament.rated,
        "holidays": tournament.holidays,
        "rounds": [_round(one) for one in results.rounds],
        "standings": [
            {
                "name": str(entry),
                "points": float(tally.points),
                "rank": rank,
                "rivals_points": float(tally.rivals_points),
                "wins": tally.wins,
                "withdrawn": entry.has_left,
            }
            for rank, entry, tally in results.standings
        ],
    }


def _round(results: RoundResults) -> dict[str, Any]:
    return {
        "game": results.round.game,
        "tables": [
            {"match": table.match_id, "players": [str(player.entry) for player in table.players]}
            for table in results.tables
        ],
        "byes": [str(entry) for entry in results.byes],
        "ends": results.round.ends_at,
    }


@router.post("/tournaments", response=answers(ShownTournament, 201))
def open_tournament(request: Request, body: NewTournament) -> HttpResponse:
    """The caller organises it, and has no place in it until they join."""
    tournament = Tournament(
        **body.model_dump(exclude={"rounds", "round_seconds"}),
        planned_rounds=body.rounds,
        round_length=None if body.round_seconds is None else timedelta(seconds=body.round_seconds),
    )
    return answer(_shown(opening.open_tournament(request.auth, tournament)), 201)


@router.get("/tournaments", response=answers(TournamentPage))
def list_tournaments(
    request: Request,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> HttpResponse:
    """Those that the caller organises or has joined, the newest first."""
    theirs = Tournament.objects.of(request.auth.pk)
    return answer(
        {"items": [_shown(one) for one in theirs[offset : offset + limit]], "count": theirs.count()}
    )


@router.get(TOURNAMENT, response=answers(ShownTournament))
def get_tournament(request: Request, tournament_id: str) -> HttpResponse:
    """The tournament, with the rounds that have begun."""
    return answer(_shown(finding.shown(tournament_id, request.auth)))


@router.post(f"{TOURNAMENT}/join", response=answers(ShownTournament))
def join_tournament(request: Request, tournament_id: str, body: Joining | None = None) -> HttpResponse:
    """The caller plays from the next round that begins."""
    invite = body.invite if body else None
    return answer(_shown(entries.join(tournament_id, request.auth, invite, by_program=True)))


@router.post(f"{TOURNAMENT}/withdraw", response=answers(ShownTournament))
def withdraw(request: Request, tournament_id: str) -> HttpResponse:
    """The caller plays no further round. A match that is under way goes on."""
    return answer(_shown(entries.withdraw(finding.shown(tournament_id, request.auth).pk, request.auth)))


@router.post(f"{TOURNAMENT}/start", response=answers(ShownTournament))
def start(request: Request, tournament_id: str) -> HttpResponse:
    """The organiser begins the first round, or the next once a round is over."""
    tournament = finding.run_by(tournament_id, request.auth)
    limits.PAIRINGS.spend(request.auth.pk)
    rounds.begin(tournament, tournament.rounds.filter(begun_at__isnull=False).count() + 1, minds_draft=False)
    tournament.refresh_from_db()
    return answer(_shown(tournament))


_SHEET = {"responses": {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}}


@router.get(f"{TOURNAMENT}/standings.csv", response=answers(None), openapi_extra=_SHEET)
def standings_sheet(request: Request, tournament_id: str) -> HttpResponse:
    """UTF-8 with commas: a heading, then a row for each player."""
    sheet = standings_csv(results_of(finding.shown(tournament_id, request.auth)))
    return HttpResponse(sheet, "text/csv; charset=utf-8", headers={"Cache-Control": "no-store"})

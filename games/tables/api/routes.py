from typing import Annotated, Any

import msgspec
from django.http import HttpResponse
from django.utils.translation import gettext as _
from ninja import Query, Router

from accounts.refusals import Conflict
from games.engine.commands.playing import ComeBack, Decline, Resign
from games.engine.values.progress import Clock, Wish
from games.live.arrival import arrival_of
from games.live.stream import stream_response
from games.models import Match, Pace
from games.models.record import record_of
from games.models.sight import sight_for
from games.models.snapshot import Snapshot
from games.play.change import change
from games.play.reading import look, sights
from games.tables import moves, opening, seating
from games.tables.api import schemas
from games.tables.api.matches import STREAM, match_of
from games.tables.terms import Terms
from games.web.api import Request, answer, answers

router = Router()

MATCH = "/matches/{slug:match_id}"


def _match(request: Request, snapshot: Snapshot, status: int = 200) -> HttpResponse:
    return answer(match_of(sight_for(snapshot, request.auth.pk)), status)


@router.post("/matches", response=answers(schemas.Match, 201))
def open_table(request: Request, body: schemas.NewMatch) -> HttpResponse:
    """Opens a table, with the caller in seat 0."""
    clock = msgspec.convert(body.clock.model_dump(), Clock) if body.clock else None
    pace = Pace(body.pace)
    terms = Terms(
        body.game,
        body.seats,
        body.bots,
        body.options,
        pace,
        clock,
        body.starter,
        body.public,
        aids=body.aids,
        rated=body.rated,
        companions=body.companions,
    )
    return _match(request, opening.open_table(request.auth.pk, terms), 201)


@router.get("/matches", response=answers(schemas.Page))
def list_matches(
    request: Request,
    limit: Annotated[int, Query(ge=1, le=100)] = 100,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> HttpResponse:
    """The caller's matches, the newest first."""
    matches = Match.objects.of(request.auth.pk).order_by("-created_at", "id")
    page = sights(matches[offset : offset + limit], request.auth.pk)
    return answer({"items": [match_of(sight) for sight in page], "count": matches.count()})


@router.get(MATCH, response=answers(schemas.Match))
def get_match(request: Request, match_id: str) -> HttpResponse:
    """The match as the caller sees it."""
    return answer(match_of(look(match_id, request.auth.pk)))


@router.post(f"{MATCH}/join", response=answers(schemas.Match))
def join(request: Request, match_id: str, body: schemas.Joining | None = None) -> HttpResponse:
    """Takes the first free seat. The match starts when the last one is taken."""
    invite = body.invite if body else None
    return _match(request, seating.join(match_id, request.auth.pk, invite, by_program=True))


@router.post(f"{MATCH}/moves", response=answers(schemas.Match))
def move(request: Request, match_id: str, body: schemas.NewMove) -> HttpResponse:
    """Makes one of `legal_moves`."""
    user_id, arrived = request.auth.pk, arrival_of(request)
    return _match(
        request,
        moves.make_move(match_id, user_id, body.move, body.version, arrived, by_program=True, seat=body.seat),
    )


@router.post(f"{MATCH}/resign", response=answers(schemas.Match))
def resign(request: Request, match_id: str) -> HttpResponse:
    """At an open table this is leaving, and the host's leaving cancels it."""
    return _match(request, change(match_id, Resign(request.auth.pk)))


@router.post(f"{MATCH}/return", response=answers(schemas.Match))
def come_back(request: Request, match_id: str) -> HttpResponse:
    """Takes the seat back from the stand-in."""
    return _match(request, change(match_id, ComeBack(request.auth.pk)))


@router.post(f"{MATCH}/invite", response=answers(schemas.Match))
def invite(request: Request, match_id: str, body: schemas.Inviting) -> HttpResponse:
    """The host keeps a seat for somebody, who accepts with `join` or declines with `resign`."""
    return _match(request, seating.invite(match_id, request.auth.pk, body.name))


@router.post(f"{MATCH}/propose", response=answers(schemas.Match))
def propose(request: Request, match_id: str, body: schemas.Wishing) -> HttpResponse:
    """Proposes a pause, its end or another pace; or agrees, if the same is already proposed."""
    return _match(request, moves.propose(match_id, request.auth.pk, Wish(body.wish)))


@router.post(f"{MATCH}/decline", response=answers(schemas.Match))
def decline(request: Request, match_id: str) -> HttpResponse:
    """Turns down what is proposed, or withdraws it."""
    return _match(request, change(match_id, Decline(request.auth.pk)))


_EVENT_STREAM = {"responses": {200: {"content": {"text/event-stream": {"schema": {"type": "string"}}}}}}


@router.get(f"{MATCH}/events", response=answers(None), openapi_extra=_EVENT_STREAM)
def events(request: Request, match_id: str) -> HttpResponse:
    """Server-Sent Events: the match, on connect and on every change that the caller may see."""
    return stream_response(request, match_id, request.auth, STREAM, lambda: look(match_id, request.auth.pk))


@router.get(f"{MATCH}/record", response=answers(dict[str, Any]))
def record(request: Request, match_id: str) -> HttpResponse:
    """Once the match is over: its seed, its moves, and all else that a replay needs."""
    sight = look(match_id, request.auth.pk)
    if not sight.is_over:
        raise Conflict("not_over", _("The record is there once the match is over."))
    return answer(record_of(sight))

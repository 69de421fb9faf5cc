"""All that a replay of an ended match needs. `docs/developers/records.md` gives the format."""

from typing import Any

from games.models.match import Match, Pace, Status
from games.models.move import Move
from games.models.sight import Sight
from games.records.format import FORMAT


def result_of(sight: Sight) -> list[dict[str, int | None]] | None:
    if sight.status != Status.FINISHED:
        return None
    return [{"seat": seat.position, "score": seat.score, "rank": seat.rank} for seat in sight.seats]


def record_of(sight: Sight) -> dict[str, Any]:
    match = Match.objects.over().get(pk=sight.id)
    moves = list(match.moves.values("number", "kind", "seat", "by", "at", "move", "events"))
    # The pace and its clock are given as they were at the start.
    changed_pace = sum(move["kind"] == Move.Kind.PACE for move in moves) % 2
    return {
        "format": FORMAT,
        "id": match.id,
        "game": match.game,
        "rules_version": match.rules_version,
        "options": match.options,
        "pace": next(pace for pace in Pace.values if pace != match.pace) if changed_pace else match.pace,
        "clock": match.progress["other_clock"] if changed_pace else match.clock,
        "seats": [{"name": seat.name, "bot": seat.bot or None} for seat in sight.seats],
        "starter": match.starter,
        "commitment": sight.commitment,
        "seed": match.seed,
        "status": match.status,
        "moves": moves,
        "result": result_of(sight),
    }

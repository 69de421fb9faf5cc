"""All that a replay of an ended match needs. `docs/developers/records.md` gives the format."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

import msgspec
from django.db.models import TextField
from django.db.models.functions import Cast

from games.models.match import Match, Pace, Status
from games.models.move import Move
from games.models.sight import Sight
from games.records.format import FORMAT

_OF_A_MATCH = (
    "id",
    "game",
    "rules_version",
    "options",
    "pace",
    "clock",
    "progress__other_clock",
    "starter",
    "seed",
    "status",
)


def result_of(sight: Sight) -> list[dict[str, int | None]] | None:
    if sight.status != Status.FINISHED:
        return None
    return [{"seat": seat.position, "score": seat.score, "rank": seat.rank} for seat in sight.seats]


def record_of(sight: Sight) -> dict[str, Any]:
    return Records([sight.id]).of(sight)


class Records:
    """Reads the records of several ended matches in two queries."""

    def __init__(self, match_ids: Collection[str]) -> None:
        ended = Match.objects.over().filter(pk__in=match_ids)
        self._matches = {match["id"]: match for match in ended.values(*_OF_A_MATCH)}
        # The moves stay text until their record is asked for, which takes far less memory.
        moves = Move.objects.filter(match__in=list(self._matches)).order_by("match_id", "number")
        as_text = Cast("move", TextField()), Cast("events", TextField())
        self._moves: dict[str, list[Any]] = defaultdict(list)
        for row in moves.values_list("match_id", "number", "kind", "seat", "by", "at", *as_text):
            self._moves[row[0]].append(row)

    def of(self, sight: Sight) -> dict[str, Any]:
        """Raises `Match.DoesNotExist` unless the match was read, and had ended."""
        if sight.id not in self._matches:
            raise Match.DoesNotExist(sight.id)
        moves = [
            {
                "number": number,
                "kind": kind,
                "seat": seat,
                "by": by,
                "at": at,
                "move": move and msgspec.json.decode(move),
                "events": msgspec.json.decode(events),
            }
            for _, number, kind, seat, by, at, move, events in self._moves[sight.id]
        ]
        return _record(sight, self._matches[sight.id], moves)


def _record(sight: Sight, match: Mapping[str, Any], moves: list[dict[str, Any]]) -> dict[str, Any]:
    # The pace and its clock are given as they were at the start.
    changed_pace = [move["kind"] for move in moves].count(Move.Kind.PACE) % 2
    other_pace = Pace.CORRESPONDENCE if match["pace"] == Pace.LIVE else Pace.LIVE
    return {
        "format": FORMAT,
        "id": match["id"],
        "game": match["game"],
        "rules_version": match["rules_version"],
        "options": match["options"],
        "pace": other_pace.value if changed_pace else match["pace"],
        "clock": match["progress__other_clock" if changed_pace else "clock"],
        "seats": [{"name": seat.name, "bot": seat.bot or None} for seat in sight.seats],
        "starter": match["starter"],
        "commitment": sight.commitment,
        "seed": match["seed"],
        "status": match["status"],
        "moves": moves,
        "result": result_of(sight),
    }

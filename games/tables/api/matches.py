"""A match as JSON, in the shape of `schemas.Match`."""

from typing import Any

import msgspec

from games.live.formats import Format
from games.models.record import result_of
from games.models.sight import Sight


def match_of(sight: Sight) -> dict[str, Any]:
    return {
        "id": sight.id,
        "url": sight.url,
        "invite": sight.invite,
        "invite_url": sight.invite_url,
        "game": sight.rules.key,
        "options": sight.options,
        "pace": sight.pace.value,
        "clock": sight.clock,
        "public": sight.public,
        "aids": sight.aids,
        "rated": sight.rated,
        "status": sight.status.value,
        "version": sight.version,
        "you": sight.you,
        "screen": sight.screen,
        "seats": [
            {
                "name": seat.name,
                "bot": seat.bot or None,
                "state": seat.presence,
                "invited": seat.invited,
                "ready": seat.ready,
                "timeouts": seat.timeouts,
                "bank_ms": seat.bank,
                "rating": seat.rating,
                "holiday_until": seat.holiday_until,
            }
            for seat in sight.seats
        ],
        "waiting_on": sight.waiting_on,
        "deadline": sight.deadline,
        "proposal": sight.proposal,
        "commitment": sight.commitment,
        "legal_moves": sight.legal_moves,
        "view": sight.view,
        "halves": [
            {"seat": half.you, "legal_moves": half.legal_moves, "view": half.view} for half in sight.halves
        ],
        "result": result_of(sight),
    }


STREAM = Format(lambda sight: msgspec.json.encode(match_of(sight)).decode(), heartbeat=lambda: ": \n\n")

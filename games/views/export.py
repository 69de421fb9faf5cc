"""Download my data. `docs/accounts.md` gives the format."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.http import StreamingHttpResponse

from accounts import limits
from accounts.export import account_data
from accounts.models import User
from games.models import Match, Seat
from games.models.record import record_of
from games.models.sight import Sight
from games.play.looking import sights
from games.views.doors import Request, for_players

FORMAT = 1


@for_players
def download(request: Request) -> StreamingHttpResponse:
    limits.DOWNLOADS.spend(request.user.pk)
    headers = {"Content-Disposition": 'attachment; filename="tablee.json"'}
    return StreamingHttpResponse(_chunks(request.user), content_type="application/json", headers=headers)


def _chunks(user: User) -> Iterator[bytes]:
    """One match at a time, so that years of play need no more memory than an evening's."""
    yield msgspec.json.encode({"format": FORMAT} | account_data(user)).removesuffix(b"}") + b',"matches":['
    for place, match in enumerate(_matches(user)):
        yield (b",\n" if place else b"\n") + msgspec.json.encode(match)
    yield b"\n]}\n"


def _matches(user: User) -> Iterator[dict[str, Any]]:
    for match_id in Match.objects.of(user.pk).order_by("created_at", "pk").values_list("pk", flat=True):
        # Either is missing if they have just left an open table.
        seat = Seat.objects.filter(match=match_id, user=user).select_related("match").first()
        seen = sights(Match.objects.filter(pk=match_id), user.pk)
        if seat and seen:
            yield _match(seen[0], seat)


def _match(sight: Sight, seat: Seat) -> dict[str, Any]:
    return {
        "id": sight.id,
        "url": sight.url,
        "created": seat.match.created_at,
        "game": sight.rules.key,
        "options": sight.options,
        "pace": sight.pace.value,
        "clock": sight.clock,
        "status": sight.status.value,
        "players": [seen.name for seen in sight.seats],
        "seat": seat.position,
        "invited": seat.invited,
        "note": seat.note,
        "view": sight.view,
        # A record holds the seed, and so every hand.
        "record": record_of(sight) if sight.is_over else None,
    }

"""Download my data. `docs/developers/formats.md` gives the format."""

from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import urlsplit

import msgspec
from django.http import StreamingHttpResponse

from accounts import limits
from accounts.export import account_data
from accounts.models import User
from games.models import Group, Match, Review, Seat, Tournament
from games.models.moderation import Action
from games.models.record import Records
from games.models.sight import Sight
from games.play.reading import sights
from games.web.views import Request, for_players

FORMAT = 1
MATCHES_AT_ONCE = 50


@for_players
def download(request: Request) -> StreamingHttpResponse:
    limits.DOWNLOADS.spend(request.user.pk)
    headers = {"Content-Disposition": 'attachment; filename="tablee.json"'}
    return StreamingHttpResponse(_chunks(request.user), content_type="application/json", headers=headers)


def _chunks(user: User) -> Iterator[bytes]:
    """The matches are read in batches, so that years of play need no more memory than an evening's."""
    blocks = [block.blocked.name for block in user.blocks.select_related("blocked").order_by("pk")]
    head = {"format": FORMAT} | account_data(user) | {"blocks": blocks, "reports": _reports(user)}
    head["class"] = Group.objects.filter(pupils__user=user).values_list("name", flat=True).first()
    head["groups"] = _memberships(user)
    head["tournaments"] = _entries(user)
    head["mail_invitations"] = [
        {"match": one.match_id, "address": one.address, "made": one.created_at}
        for one in user.mail_invitations.order_by("pk")
    ]
    head["holidays"] = list(user.holidays.order_by("pk").values("began_at", "ends_at"))
    head["moderation"] = _log_entries(user)
    head["push_devices"] = _push_devices(user)
    head["ratings"] = _ratings(user)
    yield msgspec.json.encode(head).removesuffix(b"}") + b',"matches":['
    yield from _items(_matches(user))
    yield b'\n],"reviews":['
    yield from _items(_reviews(user))
    yield b'\n],"puzzles":['
    yield from _items(_puzzles(user))
    yield b'\n],"chat":['
    yield from _items(_chat(user))
    yield b"\n]}\n"


def _items(items: Iterator[dict[str, Any]]) -> Iterator[bytes]:
    for place, item in enumerate(items):
        yield (b",\n" if place else b"\n") + msgspec.json.encode(item)


def _memberships(user: User) -> list[dict[str, Any]]:
    return [
        {"name": one.group.name, "kind": one.group.kind, "organiser": one.organises, "joined": one.joined_at}
        for one in user.memberships.select_related("group").order_by("pk")
    ]


def _entries(user: User) -> list[dict[str, Any]]:
    states = dict(user.entries.values_list("tournament", "state"))
    return [
        {
            "id": one.pk,
            "name": str(one),
            "organiser": one.organiser_id == user.pk,
            "entry": states.get(one.pk),
        }
        for one in Tournament.objects.of(user.pk).select_related("group")
    ]


def _reports(user: User) -> list[dict[str, Any]]:
    return [
        {
            "match": report.match_id,
            "player": report.person and report.person.name,
            "line": report.line_id,
            "reason": report.reason,
            "made": report.made_at,
            "closed": report.closed_at,
        }
        for report in user.reports.select_related("person").order_by("pk")
    ]


def _log_entries(user: User) -> list[dict[str, Any]]:
    # Why a report was closed is for moderators only, and may give its reporter away.
    return [
        {
            "action": entry.action,
            "reason": entry.reason,
            "match": entry.match_id,
            "details": entry.details,
            "done": entry.done_at,
        }
        for entry in user.history.exclude(action=Action.CLOSE_REPORT).order_by("pk")
    ]


def _push_devices(user: User) -> list[dict[str, Any]]:
    """Whoever holds an endpoint and its keys could read or take over the notices, so they are left out."""
    return [
        {"service": urlsplit(device.endpoint).hostname, "subscribed": device.created_at}
        for device in user.push_devices.order_by("pk")
    ]


def _ratings(user: User) -> list[dict[str, Any]]:
    return [
        {
            "game": rating.ladder_id,
            "points": rating.points,
            "provisional": rating.is_provisional,
            "matches": rating.matches,
            "mu": rating.mu,
            "sigma": rating.sigma,
        }
        for rating in user.ratings.order_by("ladder")
    ]


def _reviews(user: User) -> Iterator[dict[str, Any]]:
    for review in Review.objects.filter(user=user).order_by("pk").iterator():
        head = {
            "match": review.match_id,
            "seat": review.seat,
            "asked": review.asked_at,
            "stage": review.stage,
        }
        yield head | review.result


def _puzzles(user: User) -> Iterator[dict[str, Any]]:
    """The puzzles themselves are left out, since one that is unfinished would give its answer away."""
    for one in user.puzzle_tries.defer("puzzle").order_by("pk").iterator():
        yield {
            "game": one.game,
            "name": one.name,
            "level": one.level,
            "answers": one.answers,
            "finished": one.finished_at,
            "solved": one.solved,
            "ms": one.ms,
        }


def _chat(user: User) -> Iterator[dict[str, Any]]:
    for line in user.chat.iterator():
        yield {
            "match": line.match_id,
            "said": line.said_at,
            "text": "" if line.hidden else line.text,
            "phrase": "" if line.hidden else line.phrase,
            "hidden": line.hidden,
        }


def _matches(user: User) -> Iterator[dict[str, Any]]:
    ids = list(Match.objects.of(user.pk).order_by("created_at", "pk").values_list("pk", flat=True))
    # The first match is a batch by itself, so that the file begins to arrive at once.
    yield from _batch(user, ids[:1])
    for start in range(1, len(ids), MATCHES_AT_ONCE):
        yield from _batch(user, ids[start : start + MATCHES_AT_ONCE])


def _batch(user: User, ids: Sequence[str]) -> Iterator[dict[str, Any]]:
    own = Seat.objects.filter(match__in=ids, user=user).select_related("match")
    own = own.only("position", "invited", "note", "pencil_marks", "chat_read", "match__created_at")
    seats = {seat.match_id: seat for seat in own}
    seen = {sight.id: sight for sight in sights(Match.objects.filter(pk__in=ids), user.pk)}
    records = Records([sight.id for sight in seen.values() if sight.is_over])
    for match_id in ids:
        # Either is missing if they have just left an open table.
        if match_id in seats and match_id in seen:
            yield _match(seen[match_id], seats[match_id], records)


def _match(sight: Sight, seat: Seat, records: Records) -> dict[str, Any]:
    return {
        "id": sight.id,
        "url": sight.url,
        "created": seat.match.created_at,
        "game": sight.rules.key,
        "options": sight.options,
        "pace": sight.pace.value,
        "clock": sight.clock,
        "rated": sight.rated,
        "rating": sight.own_seat and sight.own_seat.rating,
        "status": sight.status.value,
        "players": [seen.name for seen in sight.seats],
        "seat": seat.position,
        "companions": [sight.seats[other].name or "" for other in sight.screen[1:]],
        "invited": seat.invited,
        "note": seat.note,
        "pencil_marks": seat.pencil_marks or {},
        "animal": sight.animals[seat.position],
        "chat_read": seat.chat_read,
        "hints": sight.seats[seat.position].hints,
        "view": sight.view,
        # A record holds the seed, and so every hand.
        "record": records.of(sight) if sight.is_over else None,
    }

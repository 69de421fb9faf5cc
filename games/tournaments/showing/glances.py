"""What a spectator sees of many matches at once. A whole room asks every two seconds, so it is remembered."""

from collections.abc import Collection, Sequence
from itertools import zip_longest
from typing import NamedTuple

from django.core.cache.backends.locmem import LocMemCache
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.display import display_of
from games.engine.values.progress import Presence
from games.models import Match, Status
from games.models.match import UNDER_WAY
from games.models.sight import SeenSeat, Sight, sight_of
from games.models.snapshot import Snapshot, snapshots

# Every change of a match raises its revision. A name can change without that, so entries also expire.
_remembered = LocMemCache("glances", {"TIMEOUT": 60, "OPTIONS": {"MAX_ENTRIES": 4000}})


class SeatAtAGlance(NamedTuple):
    name: str | None
    is_bot: bool
    score: int | None
    rank: int | None
    awaited: bool
    note: str
    animal: str = ""


class Glance(NamedTuple):
    state: str  # in a word or two
    seats: Sequence[SeatAtAGlance]


def glances(match_ids: Collection[str]) -> dict[str, Glance]:
    """It takes one query, and up to three more for the matches that have changed."""
    language = get_language()
    revisions = Match.objects.filter(pk__in=match_ids).values_list("pk", "revision")
    keys = {pk: f"{pk}:{revision}:{language}" for pk, revision in revisions}
    found = {pk: glance for pk, key in keys.items() if (glance := _remembered.get(key))}
    for snapshot in snapshots(Match.objects.filter(pk__in=keys.keys() - found.keys())):
        found[snapshot.id] = _glance(snapshot)
        _remembered.set(keys[snapshot.id], found[snapshot.id])
    return found


def _glance(snapshot: Snapshot) -> Glance:
    sight = sight_of(snapshot, None)
    scores: Sequence[int | None] = [seat.score for seat in sight.seats]
    notes: Sequence[str] = ()
    if sight.status in UNDER_WAY:
        scores = snapshot.rules.running_scores(snapshot.state)
        notes = display_of(snapshot.game).at_a_glance(sight.view)
    seats = [
        SeatAtAGlance(
            seat.name,
            bool(seat.bot),
            score,
            seat.rank,
            awaited=not sight.is_over and (seat.awaited or seat.ready is False),
            note=_absence(seat, sight) or note or "",
            animal=sight.animals[seat.position],
        )
        for seat, score, note in zip_longest(sight.seats, scores, notes)
    ]
    return Glance(_state(snapshot), seats)


def _absence(seat: SeenSeat, sight: Sight) -> str:
    if seat.presence is Presence.FORFEITED:
        return _("forfeited")
    if sight.is_over:
        return ""
    if seat.ready is False:
        return _("not ready")
    return _("away") if seat.presence is Presence.AWAY else ""


def _state(snapshot: Snapshot) -> str:
    if snapshot.status == Status.OPEN:
        return str(Status.PAUSED.label) if snapshot.progress.is_held else _("Getting ready")
    if snapshot.is_annulled:
        return _("Annulled")
    return str(snapshot.status.label)

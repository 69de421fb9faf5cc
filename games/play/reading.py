"""Reading matches on a user's behalf."""

import math
from collections.abc import Iterator

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusals import Conflict, NotFound, Refusal
from games.display.moderation import lost_seat
from games.display.refusals import refusal_for
from games.engine.values.progress import Line, lines_of
from games.models.heartbeat import Heartbeat
from games.models.match import OVER, Match, MatchQuerySet, Status
from games.models.moderation import Action, LogEntry
from games.models.move import Move
from games.models.past import Past, SeenPast
from games.models.sight import Sight, sight_for
from games.models.snapshot import Snapshot, snapshots
from games.play import outages
from games.play.stuck import change_even_if_stuck


def up_to_date(matches: MatchQuerySet) -> list[Snapshot]:
    """A match that has not yet been given back an outage would show deadlines that are wrong."""
    heartbeat = outages.current_heartbeat(timezone.now())
    return [
        (change_even_if_stuck(snapshot.id) or snapshot)
        if heartbeat and _has_missed_an_outage(snapshot, heartbeat)
        else snapshot
        for snapshot in snapshots(matches)
    ]


def _has_missed_an_outage(snapshot: Snapshot, heartbeat: Heartbeat) -> bool:
    if snapshot.last_setback < heartbeat.last_setback:
        return snapshot.status not in OVER
    ended = heartbeat.last_outage_ended
    return snapshot.status == Status.PLAYING and ended is not None and snapshot.credited_at < ended


def read(match_id: str) -> Snapshot:
    for snapshot in up_to_date(Match.objects.filter(pk=match_id)):
        return snapshot
    raise refusal_for("no_such_table")


def sights(matches: MatchQuerySet, user_id: int) -> list[Sight]:
    return [sight_for(snapshot, user_id) for snapshot in up_to_date(matches) if snapshot.admits(user_id)]


def admitted(match_id: str, user_id: int) -> Snapshot:
    if not (snapshot := read(match_id)).admits(user_id):
        raise _kept_out(match_id, user_id)
    return snapshot


def _kept_out(match_id: str, user_id: int) -> Refusal:
    """Only somebody who lost their seat at a private table learns that it exists."""
    rulings = LogEntry.objects.filter(match=match_id, person=user_id)
    if entry := rulings.filter(action__in=(Action.HAND_OVER, Action.REMOVE)).first():
        return NotFound("not_found", lost_seat(entry))
    return refusal_for("no_such_table")


def look(match_id: str, user_id: int) -> Sight:
    return sight_for(admitted(match_id, user_id), user_id)


def look_back(match_id: str, user_id: int) -> Past:
    snapshot = admitted(match_id, user_id)
    if snapshot.status not in OVER:
        raise Conflict("not_over", _("You can look back on a match once it is over."))
    return Past(_begun(snapshot))


def look_back_as_seen(match_id: str, user_id: int) -> SeenPast:
    return SeenPast(_begun(admitted(match_id, user_id)), user_id)


def _begun(snapshot: Snapshot) -> Snapshot:
    if snapshot.stored_state is None and snapshot.status in OVER:
        raise Conflict("never_began", _("This match never began, so there is nothing to look back on."))
    if snapshot.stored_state is None:
        raise Conflict("not_started", _("This match has not begun, so there is nothing to look back on yet."))
    return snapshot


def current_matches(user_id: int) -> list[Sight]:
    """Those that wait for the user first, the nearest deadline leading."""
    mine = sights(Match.objects.current_for(user_id).order_by("-touched_at"), user_id)
    return sorted(mine, key=lambda sight: (not sight.needs_you, sight.pressing_deadline_ms or math.inf))


def waiting_matches(user_id: int) -> list[Sight]:
    return [sight for sight in current_matches(user_id) if sight.needs_you]


def whole_log(match_id: str) -> Iterator[Line]:
    """Its public events, which anybody who may see the match may read."""
    for events, by in Move.objects.filter(match=match_id).values_list("events", "by"):
        yield from lines_of(events, by)

"""Whether a notice is still true, and when it is ripe."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings

from games.models import Notice, Pace, Status
from games.models.sight import Sight, sight_for
from games.models.snapshot import Snapshot
from games.models.times import to_datetime

Kind = Notice.Kind


@dataclass(frozen=True, eq=False)
class PendingNotice:
    """A notice that still applies."""

    notice: Notice
    sight: Sight
    ripe_at: datetime  # it has waited long enough for the player to have seen it at the table


def still_pending(notice: Notice, snapshot: Snapshot) -> PendingNotice | None:
    sight = sight_for(snapshot, notice.user_id)
    if sight.you is None:
        return None
    standings = snapshot.progress.standings
    last_move = to_datetime(max(standings[seat].moved_at for seat in sight.screen) if standings else 0)
    if not _applies(notice, snapshot, sight, has_moved=last_move > notice.created_at):
        return None
    if notice.is_call:
        return PendingNotice(notice, sight, notice.created_at)
    # Somebody in the middle of a long turn is at the table, and needs no mail yet.
    since = max(notice.created_at, last_move) if notice.kind == Kind.TURN else notice.created_at
    return PendingNotice(notice, sight, since + timedelta(seconds=settings.TABLEE_NOTICE_DELAY))


def is_called(snapshot: Snapshot, sight: Sight) -> bool:
    """Says whether a live table is full, and has had no sign yet that this player is there."""
    progress = snapshot.progress
    if sight.you is None or sight.is_over or sight.pace != Pace.LIVE:
        return False
    if sight.status == Status.OPEN and not progress.roll_call:
        return False
    if progress.standings and any(progress.standings[seat].moved_at for seat in sight.screen):
        return False
    by_program = any(seat.by_program for seat in snapshot.sitters if seat.position == sight.you)
    # Whoever was asked if they are ready, and is no longer waited for, has answered.
    return sight.needs_you or by_program or not progress.asks_ready


def _applies(notice: Notice, snapshot: Snapshot, sight: Sight, has_moved: bool) -> bool:
    assert sight.your_seat
    match notice.kind:
        case Kind.INVITED:
            return sight.status == Status.OPEN and sight.your_seat.invited
        case Kind.DECLINED:
            return bool(sight.declined_by)
        case Kind.FILLED:
            return is_called(snapshot, sight)
        case Kind.STARTED:
            return not (has_moved or sight.is_over)
        case Kind.TIMEOUT:
            return not has_moved
        case Kind.PROPOSAL:
            return sight.awaits_your_consent
        case Kind.TURN | Kind.WARNING:
            same_turn = snapshot.progress.standings[sight.your_seat.position].clocked_turn == notice.turn
            waiting = sight.is_your_turn and not sight.racing and sight.pace == Pace.CORRESPONDENCE
            waiting &= not sight.your_seat.holiday_until
            return same_turn and waiting and (notice.kind == Kind.TURN or sight.your_deadline is not None)
    return sight.is_over

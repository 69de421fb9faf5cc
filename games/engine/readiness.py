"""Asking a full live table whether everybody is ready. Until they are, it is open and nothing is dealt."""

from games.engine.referee import Referee
from games.engine.values.progress import RollCall
from games.engine.values.refused import Refused, require

PATIENCE_MS = 60_000
LAST_CALL_MS = 120_000


def all_are_ready(referee: Referee) -> bool:
    """Begins the roll call if the table has one, or goes on with it."""
    progress = referee.progress
    if progress.roll_call is None:
        users = [seat for seat in referee.seats if seat.user]
        if not (progress.asks_ready and referee.is_live and len(users) > 1):
            return True
        awaited = [
            seat.position for user in users if not user.by_program for seat in referee.with_companions(user)
        ]
        progress.roll_call = RollCall(awaited, patience_ends=referee.now + PATIENCE_MS)
    if progress.roll_call.awaited:
        return False
    progress.roll_call = None
    return True


def answer(referee: Referee, user: int, go_ahead: bool = False) -> None:
    call, screen = referee.progress.roll_call, {seat.position for seat in referee.screen_of(user)}
    if call is None:
        raise Refused("no_roll_call")
    require(not (go_ahead and (call.patience_ends or referee.progress.tournament)), "too_soon")
    if go_ahead or not screen.isdisjoint(call.awaited):
        call.awaited = [] if go_ahead else [seat for seat in call.awaited if seat not in screen]
        referee.mark_changed()


def lose_patience(referee: Referee) -> None:
    assert referee.progress.roll_call
    referee.progress.roll_call.patience_ends = None
    referee.mark_changed()


def renew_patience(referee: Referee) -> None:
    """A tournament's table does not count the time of a pause against those who are not ready."""
    if referee.progress.tournament and (call := referee.progress.roll_call):
        call.patience_ends = referee.now + PATIENCE_MS

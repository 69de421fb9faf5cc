"""Asking a full live table whether everybody is ready. Until they are, it is open and nothing is dealt."""

from django.utils.translation import gettext as _

from games.models import Status
from games.models.progress import RollCall
from games.play.referee import Referee
from games.play.refusals import Conflict

PATIENCE_MS = 60_000


def take(referee: Referee) -> bool:
    """Begins it, or goes on with it. True when the match can start."""
    progress = referee.progress
    if progress.roll_call is None:
        users = [seat for seat in referee.seats if seat.user_id]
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


def answer(referee: Referee, user_id: int, go_ahead: bool = False) -> None:
    call, screen = referee.progress.roll_call, {seat.position for seat in referee.screen_of(user_id)}
    if call is None or referee.match.status != Status.OPEN:
        raise Conflict("no_roll_call", _("The seats have just changed. Have another look."))
    if go_ahead and call.patience_ends:
        raise Conflict("too_soon", _("Give the others a minute to get ready."))
    if go_ahead or not screen.isdisjoint(call.awaited):
        call.awaited = [] if go_ahead else [seat for seat in call.awaited if seat not in screen]
        referee.mark_changed()


def lose_patience(referee: Referee) -> None:
    assert referee.progress.roll_call
    referee.progress.roll_call.patience_ends = None
    referee.mark_changed()

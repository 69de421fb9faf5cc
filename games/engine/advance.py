"""The one function that changes a match."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from games.engine import deadlines
from games.engine.referee import Circumstances, Referee
from games.engine.settling import settle
from games.engine.values.effects import Effect, WakeAt
from games.engine.values.match import MatchState

Command: TypeAlias = Callable[[Referee], None]

_USUAL = Circumstances()


def advance(
    match: MatchState, command: Command | None, now: int, circumstances: Circumstances = _USUAL
) -> tuple[MatchState, Sequence[Effect]]:
    """Applies what fell due before the command arrived, then the command, then what is due by `now`.

    With no command, it only lets time pass. It raises `Refused`, and never alters the match that it is given.
    """
    referee = Referee(match, now, circumstances)
    deadlines.give_back_outage(referee)
    deadlines.catch_up(referee, referee.arrived)
    if command:
        command(referee)
    if command or circumstances.outage is not None:
        settle(referee)
    deadlines.catch_up(referee, now)

    due = deadlines.next_due(referee)
    referee.match.due_at = due.unix_ms if due else None
    if due and due.unix_ms != match.due_at:
        referee.effects.append(WakeAt(due.unix_ms))
    return referee.match, referee.effects

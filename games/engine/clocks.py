"""The clocks, which count turns in match time."""

from games.engine.values.match import MatchState, Pace
from games.engine.values.progress import BankClock, Clock, MoveClock, NoClock, Standing
from games.rules.game import Millis

USUAL_TURN_SECONDS = {Pace.LIVE: 60, Pace.CORRESPONDENCE: 2 * 24 * 60 * 60}


def usual_clock(match: MatchState, pace: Pace) -> Clock:
    """Nobody waits for somebody who plays alone. A free seat counts as a person with their own screen."""
    screens = match.size - sum(bool(seat.bot or seat.companion_of) for seat in match.seats)
    return NoClock() if screens == 1 else MoveClock(USUAL_TURN_SECONDS[pace])


def opening_standing(clock: Clock) -> Standing:
    return Standing(bank=clock.seconds * 1000 if isinstance(clock, BankClock) else None)


def follow_turn(standing: Standing, turn: int | None, clock: Clock, at: Millis) -> None:
    """Stops the clock of a turn that is over, and starts that of a new one."""
    if turn == standing.clocked_turn:
        return
    stop(standing, clock, at, turn_is_over=True)
    standing.clocked_turn = turn
    if turn is not None and isinstance(clock, MoveClock):
        standing.deadline = _own_time(standing, at) + clock.seconds * 1000
    elif turn is not None and isinstance(clock, BankClock):
        standing.deadline = _own_time(standing, at) + (standing.bank or 0)


def stop(standing: Standing, clock: Clock, at: Millis, turn_is_over: bool = False) -> None:
    if isinstance(clock, BankClock) and standing.deadline is not None:
        left = max(0, standing.deadline - _own_time(standing, at))
        standing.bank = left + (clock.increment * 1000 if turn_is_over else 0)
    standing.clocked_turn = standing.deadline = None


def hold(standing: Standing, at: Millis) -> None:
    """The seat's own time stands still through any number of turns, while the match goes on."""
    standing.stopped_at = _own_time(standing, at)


def release(standing: Standing, at: Millis) -> None:
    if standing.deadline is not None:
        standing.deadline += at - _own_time(standing, at)
    standing.stopped_at = None


def _own_time(standing: Standing, at: Millis) -> Millis:
    return at if standing.stopped_at is None else standing.stopped_at

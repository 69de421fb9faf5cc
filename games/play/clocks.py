"""The clocks, which count turns in match time."""

from games.models.progress import BankClock, Clock, MoveClock, Standing
from games.rules.game import Millis


def opening_standing(clock: Clock) -> Standing:
    return Standing(bank=clock.seconds * 1000 if isinstance(clock, BankClock) else None)


def follow_turn(standing: Standing, turn: int | None, clock: Clock, at: Millis) -> None:
    """Stops the clock of a turn that is over, and starts that of a new one."""
    if turn == standing.clocked_turn:
        return
    stop(standing, clock, at, turn_is_over=True)
    standing.clocked_turn = turn
    if turn is not None and isinstance(clock, MoveClock):
        standing.deadline = at + clock.seconds * 1000
    elif turn is not None and isinstance(clock, BankClock):
        standing.deadline = at + (standing.bank or 0)


def stop(standing: Standing, clock: Clock, at: Millis, turn_is_over: bool = False) -> None:
    if isinstance(clock, BankClock) and standing.deadline is not None:
        standing.bank = max(0, standing.deadline - at) + (clock.increment * 1000 if turn_is_over else 0)
    standing.clocked_turn = standing.deadline = None

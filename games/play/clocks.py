"""The clocks, which count turns in match time."""

from games.models.progress import BankClock, Clock, MoveClock, Standing
from games.rules.game import Millis


def opening_standing(clock: Clock) -> Standing:
    return Standing(bank=clock.seconds * 1000 if isinstance(clock, BankClock) else None)


def follow_turn(standing: Standing, turn: int | None, clock: Clock, at: Millis) -> None:
    """Stops the clock of a turn that is over, and starts that of a new one."""
    if turn == standing.clocked_turn:
        return
    if isinstance(clock, BankClock) and standing.deadline is not None:
        standing.bank = max(0, standing.deadline - at) + clock.increment * 1000
    allowed = clock.seconds * 1000 if isinstance(clock, MoveClock) else standing.bank
    standing.clocked_turn = turn
    standing.deadline = None if turn is None or allowed is None else at + allowed

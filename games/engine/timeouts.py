"""What happens to a seat whose clock runs out."""

from games.engine import absence, bot_moves
from games.engine.referee import Referee
from games.engine.values.events import TimedOut
from games.engine.values.progress import BankClock
from games.rules.game import Actor, Prompt

TIMEOUTS_BEFORE_AWAY = 3


def time_out(referee: Referee, prompt: Prompt) -> None:
    """An empty bank forfeits. On any other clock, the stand-in finishes the turn."""
    seat, standing = prompt.seat, referee.progress.standings[prompt.seat]
    if prompt.counts_timeout:
        referee.notify(referee.seats[seat], "timeout")
    if isinstance(referee.clock, BankClock):
        standing.timeouts += 1
        standing.bank, standing.deadline = 0, None
        absence.forfeit(referee, seat, "empty_bank", Actor.TIMER)
        return
    if prompt.counts_timeout:
        standing.timeouts += 1
        standing.timeouts_in_a_row += 1
        referee.announce(TimedOut(seat), seat=seat)
    bot_moves.finish_turn(referee, prompt)
    if standing.timeouts_in_a_row >= TIMEOUTS_BEFORE_AWAY:
        absence.go_away(referee, seat)

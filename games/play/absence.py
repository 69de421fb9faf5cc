"""Timeouts, seats that are away or forfeited, and the pause when nobody is left."""

from games.models import Notice, Status
from games.models.events import CameBack, Forfeit, Forfeited, Paused, Resumed, TimedOut, WentAway
from games.models.progress import BankClock, Pause, Presence
from games.play import thinking
from games.play.referee import Referee
from games.rules.game import Actor, Prompt

TIMEOUTS_BEFORE_AWAY = 3


def time_out(referee: Referee, prompt: Prompt) -> None:
    seat, standing = prompt.seat, referee.progress.standings[prompt.seat]
    if prompt.counts_timeout:
        referee.notify(referee.seats[seat], Notice.Kind.TIMEOUT)
    if isinstance(referee.clock, BankClock):
        standing.timeouts += 1
        standing.bank, standing.deadline = 0, None
        forfeit(referee, seat, "empty_bank", Actor.TIMER)
        return
    if prompt.counts_timeout:
        standing.timeouts += 1
        standing.timeouts_in_a_row += 1
        referee.announce(TimedOut(seat), seat=seat)
    thinking.finish_turn(referee, prompt)
    if standing.timeouts_in_a_row >= TIMEOUTS_BEFORE_AWAY:
        standing.presence, standing.told_is_away = Presence.AWAY, not referee.is_live
        referee.announce(WentAway(seat), seat=seat)


def tell_those_away(referee: Referee) -> None:
    """Of the timeouts that they had at a live table. They are asked for nothing, so no other mail would."""
    watched = {referee.seats[seat].screen for seat in referee.people(Presence.PRESENT)}
    for position in referee.people(Presence.AWAY):
        seat, standing = referee.seats[position], referee.progress.standings[position]
        if not (standing.told_is_away or seat.screen in watched):
            standing.told_is_away = True
            referee.notify(seat, Notice.Kind.TIMEOUT)


def come_back(referee: Referee, seat: int) -> None:
    standing = referee.progress.standings[seat]
    if standing.presence is Presence.AWAY:
        standing.presence, standing.timeouts_in_a_row = Presence.PRESENT, 0
        referee.announce(CameBack(seat), by=Actor.PLAYER, seat=seat)
        if referee.progress.paused_for == "absence":
            resume(referee)


def forfeit(referee: Referee, seat: int, reason: Forfeit, by: Actor) -> None:
    referee.progress.standings[seat].presence = Presence.FORFEITED
    referee.progress.forfeits.append(seat)
    referee.announce(Forfeited(seat, reason), by=by, seat=seat)


def pause(referee: Referee, reason: Pause) -> None:
    referee.progress.paused_at, referee.progress.paused_for = referee.at, reason
    referee.match.status = Status.PAUSED
    referee.announce(Paused())


def resume(referee: Referee) -> None:
    referee.match.epoch = referee.now - referee.at
    referee.arrived = referee.now
    referee.progress.paused_at = referee.progress.paused_for = None
    for standing in referee.progress.standings:
        standing.noticed_turn = standing.uncovered_for = None
    referee.match.status = Status.PLAYING
    referee.announce(Resumed())

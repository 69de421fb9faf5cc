"""Seats that are away or have forfeited, and pauses."""

from games.engine.referee import Referee
from games.engine.values.events import CameBack, Forfeit, Forfeited, Paused, Resumed, Unrated, WentAway
from games.engine.values.match import Status
from games.engine.values.progress import Pause, Presence, Wish
from games.rules.game import Actor


def go_away(referee: Referee, seat: int) -> None:
    standing = referee.progress.standings[seat]
    standing.presence, standing.told_is_away = Presence.AWAY, not referee.is_live
    referee.announce(WentAway(seat), seat=seat)


def tell_those_away(referee: Referee) -> None:
    """Players who went away at a live table are asked for nothing, so no other mail would tell them."""
    watched = {referee.seats[seat].screen for seat in referee.people(Presence.PRESENT)}
    for position in referee.people(Presence.AWAY):
        seat, standing = referee.seats[position], referee.progress.standings[position]
        if not (standing.told_is_away or seat.screen in watched):
            standing.told_is_away = True
            referee.notify(seat, "timeout")


def come_back(referee: Referee, seat: int) -> None:
    standing = referee.progress.standings[seat]
    if standing.presence is Presence.AWAY:
        standing.presence, standing.timeouts_in_a_row = Presence.PRESENT, 0
        referee.announce(CameBack(seat), by=Actor.PLAYER, seat=seat)
        if referee.progress.paused_for == "absence":
            resume(referee)


def forfeit(referee: Referee, seat: int, reason: Forfeit, by: Actor) -> None:
    referee.progress.standings[seat].presence = Presence.FORFEITED
    referee.progress.forfeits = [*referee.progress.forfeits, seat]
    referee.announce(Forfeited(seat, reason), by=by, seat=seat)
    on_time = reason in ("empty_bank", "away")
    if referee.match.rated and on_time and not referee.progress.standings[seat].moved_at:
        referee.match.rated = False
        referee.announce(Unrated(never_moved=seat))


def pause(referee: Referee, reason: Pause) -> None:
    referee.progress.paused_at, referee.progress.paused_for = referee.at, reason
    referee.match.status = Status.PAUSED
    referee.announce(Paused())


def resume(referee: Referee) -> None:
    referee.match.epoch = referee.now - referee.at
    referee.arrived = referee.now
    referee.progress.paused_at = referee.progress.paused_for = None
    if (proposal := referee.progress.proposal) and proposal.wish is Wish.RESUME:
        referee.progress.proposal = None
    for standing in referee.progress.standings:
        standing.noticed_turn = standing.uncovered_for = None
    referee.match.status = Status.PLAYING
    referee.announce(Resumed())

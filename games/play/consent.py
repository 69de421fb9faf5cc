"""What takes everybody's consent: a pause, its end, and a change of pace."""

import msgspec
from django.utils.translation import gettext as _

from games.models import Move, Notice, Pace, Status
from games.models.events import Declined, PaceChanged, Proposed
from games.models.progress import NoClock, Presence, Proposal, Wish
from games.play import absence, clocks
from games.play.referee import Referee
from games.play.refusals import Conflict
from games.play.terms import usual_clock
from games.rules.game import Actor, Step


def propose(referee: Referee, seats: list[int], wish: Wish) -> None:
    """Or agrees, if the same is already proposed. One answer counts for all the seats of a screen."""
    progress, seat = referee.progress, seats[0]
    absence.come_back(referee, seat)
    if progress.is_held:
        raise Conflict("held", _("A moderator has paused the match, and only a moderator can resume it."))
    if wish not in Wish.possible(Status(referee.match.status), Pace(referee.match.pace)):
        raise Conflict("already_so", _("That is already so."))
    if progress.proposal is None:
        progress.proposal = Proposal(wish, seats)
        referee.announce(Proposed(seat, wish), by=Actor.PLAYER, seat=seat)
        # Even at a live table, nobody is likely to be looking once it is paused.
        for other in set(referee.people(Presence.PRESENT)) - set(seats):
            referee.notify(referee.seats[other], Notice.Kind.PROPOSAL, even_live=not referee.is_playing)
    elif progress.proposal.wish != wish:
        raise Conflict("other_proposal", _("Something else is proposed. Answer that first."))
    elif agreeing := [seat for seat in seats if seat not in progress.proposal.agreed]:
        progress.proposal.agreed += agreeing
        referee.mark_changed()


def decline(referee: Referee, seat: int) -> None:
    if referee.progress.proposal is None:
        raise Conflict("no_proposal", _("Nothing is proposed any more."))
    referee.progress.proposal = None
    referee.announce(Declined(seat), by=Actor.PLAYER, seat=seat)


def grant_if_agreed(referee: Referee) -> None:
    """Bots, and seats that are away, consent to anything."""
    proposal, present = referee.progress.proposal, referee.people(Presence.PRESENT)
    if (
        proposal is None
        or not set(present) <= set(proposal.agreed)
        or not referee.rules.is_at_rest(referee.state)
    ):
        return
    referee.progress.proposal = None
    match proposal.wish:
        case Wish.PAUSE:
            absence.pause(referee, "consent")
        case Wish.RESUME:
            absence.resume(referee)
        case wish:
            _change_pace(referee, Pace(wish.value))


def _change_pace(referee: Referee, pace: Pace) -> None:
    """A minute a turn would make no sense by mail, so each pace has its own clock."""
    match, progress, clock = referee.match, referee.progress, referee.clock
    for standing in progress.standings:
        clocks.stop(standing, clock, referee.at)
        standing.noticed_turn = None
    humans = sum(not (seat.bot or seat.companion_of_id) for seat in referee.seats)
    usual = clock if isinstance(clock, NoClock) else usual_clock(pace, humans)
    referee.clock, progress.other_clock = progress.other_clock or usual, clock
    match.pace, match.clock = pace, msgspec.to_builtins(referee.clock)
    state = referee.rules.at_pace(referee.state, referee.is_live)
    referee.record(Move.Kind.PACE, Step(state, [PaceChanged(pace.value)]), Actor.PLAYER)

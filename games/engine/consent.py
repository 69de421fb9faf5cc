"""A pause and a change of pace take everybody's consent. Any one player can end a pause, with notice."""

from games.engine import absence, clocks
from games.engine.referee import Referee
from games.engine.values.events import Declined, Lapsed, PaceChanged, Proposed, Withdrawn
from games.engine.values.match import Pace
from games.engine.values.progress import Clock, MoveClock, NoClock, Presence, Proposal, Wish
from games.engine.values.refused import Refused, require
from games.rules.game import Actor, Step

# For so long after agreeing or moving, a player is taken to be still at the table.
AT_THE_TABLE_MS = 120_000


def propose(referee: Referee, seats: list[int], wish: Wish) -> None:
    """Proposing what is already proposed is agreeing. One answer counts for all the seats of a screen."""
    progress, seat = referee.progress, seats[0]
    absence.come_back(referee, seat)
    require(not progress.is_held, "held")
    require(wish in Wish.possible(not referee.is_playing, referee.is_live), "already_so")
    require(not (progress.tournament and wish.is_pace), "tournament_pace")
    require(not (referee.match.must_stay_live and wish.is_pace), "facing_stays_live")
    if progress.proposal is None:
        progress.proposal = Proposal(wish, seats)
        referee.announce(Proposed(seat, wish), by=Actor.PLAYER, seat=seat)
        _ask(referee, set(referee.people(Presence.PRESENT)) - set(seats))
    require(progress.proposal.wish == wish, "other_proposal")
    if wish is Wish.RESUME and progress.proposal.takes_effect_at is None:
        progress.proposal.takes_effect_at = referee.now + _length_of_turn(referee)
        referee.mark_changed()
    if agreeing := [seat for seat in seats if seat not in progress.proposal.agreed]:
        progress.proposal.agreed = [*progress.proposal.agreed, *agreeing]
        referee.mark_changed()
    for sharer in seats:
        progress.standings[sharer].agreed_at = referee.now


def decline(referee: Referee, seats: list[int]) -> None:
    """Nobody can keep a pause from ending while somebody else wants it to."""
    proposal, seat = referee.progress.proposal, seats[0]
    if proposal is None:
        raise Refused("no_proposal")
    others = [other for other in proposal.agreed if other not in seats]
    if proposal.takes_effect_at is not None and others:
        require(others != proposal.agreed, "pause_is_ending")
        proposal.agreed = others
        referee.mark_changed()
        return
    own: Withdrawn = "proposal" if proposal.agreed[0] == seat else "agreement"
    referee.progress.proposal = None
    referee.announce(Declined(seat, own if seat in proposal.agreed else None), by=Actor.PLAYER, seat=seat)


def end_pause(referee: Referee) -> None:
    """The notice has run out. Whoever has gone home would lose a live match without knowing of it."""
    paused_for = referee.now - referee.match.epoch - referee.at
    absence.resume(referee)
    if (
        _starts_live_clocks(referee, Wish.RESUME)
        and paused_for > AT_THE_TABLE_MS
        and not referee.progress.tournament
        and not referee.match.must_stay_live
    ):
        _change_pace(referee, Pace.CORRESPONDENCE)


def _length_of_turn(referee: Referee) -> int:
    clock = referee.clock
    seconds = clock.seconds if isinstance(clock, MoveClock) else clocks.USUAL_TURN_SECONDS[referee.match.pace]
    return seconds * 1000


def grant_if_agreed(referee: Referee) -> None:
    """Bots, and seats that are away, consent to anything."""
    proposal, present = referee.progress.proposal, referee.people(Presence.PRESENT)
    if (
        proposal is None
        or not set(present) <= set(proposal.agreed)
        or not referee.rules.is_at_rest(referee.state)
    ):
        return
    last_seen = [max(standing.agreed_at, standing.moved_at) for standing in referee.progress.standings]
    gone = {seat for seat in present if referee.now - last_seen[seat] > AT_THE_TABLE_MS}
    if gone and proposal.takes_effect_at is None and _starts_live_clocks(referee, proposal.wish):
        # A live table sends no mail, so the stand-in would play out their match without their knowing.
        proposal.agreed = [seat for seat in proposal.agreed if seat in present and seat not in gone]
        referee.announce(Lapsed())
        if proposal.agreed:
            _ask(referee, gone)
        else:
            referee.progress.proposal = None
        return
    referee.progress.proposal = None
    match proposal.wish:
        case Wish.PAUSE:
            absence.pause(referee, "consent")
        case Wish.RESUME:
            absence.resume(referee)
        case wish:
            _change_pace(referee, Pace(wish.value))


def _ask(referee: Referee, seats: set[int]) -> None:
    # Even at a live table, nobody is likely to be looking once it is paused.
    for seat in seats:
        referee.notify(referee.seats[seat], "proposal", even_live=not referee.is_playing)


def _starts_live_clocks(referee: Referee, wish: Wish) -> bool:
    if wish is Wish.LIVE:
        return referee.is_playing and not isinstance(_clock_at(referee, Pace.LIVE), NoClock)
    return wish is Wish.RESUME and referee.is_live and not isinstance(referee.clock, NoClock)


def _clock_at(referee: Referee, other_pace: Pace) -> Clock:
    """A minute a turn would make no sense by mail, so each pace has its own clock."""
    if referee.progress.other_clock:
        return referee.progress.other_clock
    return NoClock() if isinstance(referee.clock, NoClock) else clocks.usual_clock(referee.match, other_pace)


def _change_pace(referee: Referee, pace: Pace) -> None:
    match, progress = referee.match, referee.progress
    for standing in progress.standings:
        clocks.stop(standing, match.clock, referee.at)
        standing.noticed_turn = None
    match.pace, match.clock, progress.other_clock = pace, _clock_at(referee, pace), match.clock
    state = referee.rules.at_pace(referee.state, referee.is_live)
    referee.record("pace", Step(state, [PaceChanged(pace.value)]), Actor.PLAYER)
    if not referee.is_live:
        absence.tell_those_away(referee)

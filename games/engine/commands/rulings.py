"""What a moderator can do to a match. Each ruling is a step like any other, so the match still replays."""

from typing import ClassVar

from games.engine import absence, bot_moves, clocks, endings, readiness, seating
from games.engine.referee import Referee
from games.engine.values.effects import ResultAnnulled
from games.engine.values.events import RoundEnded, Ruled, Unrated
from games.engine.values.match import OVER, UNDER_WAY, Occupant, Person, Status
from games.engine.values.progress import BankClock, Presence
from games.engine.values.refused import Refused, require
from games.rules.game import Actor, Value


class Ruling(Value, frozen=True):
    action: ClassVar[str]

    position: int | None = None
    seconds: int = 0
    reason: str = ""
    by_a_player: bool = False  # Only the site's owner may rule on a match that they play in.
    by_organiser: bool = False  # of a group or a tournament

    def __call__(self, referee: Referee) -> None:
        referee.progress.owner_has_ruled |= self.by_a_player
        if self.position is not None:
            referee.seat_at(self.position)
        if referee.match.steps:
            ruled = Ruled(self.action, self.reason, self.position, self.seconds, self.by_organiser)
            referee.announce(ruled, by=Actor.MODERATOR, seat=self.position)
        else:
            referee.mark_changed()
        self.apply(referee)

    def apply(self, referee: Referee) -> None:
        raise NotImplementedError


class Pause(Ruling, frozen=True):
    """In the middle of a race, it is put off until the throw closes; at an open table, until it starts."""

    action = "pause"

    def apply(self, referee: Referee) -> None:
        require(referee.match.status not in OVER, "over")
        require(not referee.progress.is_held, "already_so")
        referee.progress.pause_is_ordered, referee.progress.proposal = True, None
        referee.progress.held_by_organiser = self.by_organiser


class Resume(Ruling, frozen=True):
    action = "resume"

    def apply(self, referee: Referee) -> None:
        require(referee.match.status not in OVER, "over")
        if referee.progress.pause_is_ordered:
            referee.progress.pause_is_ordered = False
            readiness.renew_patience(referee)
            return
        require(referee.match.status is Status.PAUSED, "not_paused")
        require(referee.progress.paused_for != "absence", "all_away")
        absence.resume(referee)


class GiveTime(Ruling, frozen=True):
    """Adds time for one seat, or for all."""

    action = "give_time"

    def apply(self, referee: Referee) -> None:
        _check_under_way(referee)
        given = False
        for seat in referee.people(Presence.PRESENT):
            standing = referee.progress.standings[seat]
            if self.position not in (None, seat):
                continue
            if standing.deadline is not None:
                standing.deadline, given = standing.deadline + self.seconds * 1000, True
            elif isinstance(referee.clock, BankClock) and standing.bank is not None:
                standing.bank, given = standing.bank + self.seconds * 1000, True
        require(given, "no_clock")


class MoveNow(Ruling, frozen=True):
    """The stand-in plays the seat's turn, which counts as no timeout."""

    action = "move_now"

    def apply(self, referee: Referee) -> None:
        _check_playing(referee)
        prompt = referee.prompts().get(referee.seat_at(self.position).position)
        if prompt is None or prompt.optional:
            raise Refused("not_awaited")
        bot_moves.finish_turn(referee, prompt)


class CloseThrow(Ruling, frozen=True):
    action = "close_throw"

    def apply(self, referee: Referee) -> None:
        _check_playing(referee)
        require(not referee.rules.is_at_rest(referee.state), "no_throw")
        _close_throw(referee)


class Remove(Ruling, frozen=True):
    """A user's companions go too, or the user could play on in their seats."""

    action = "remove"

    def apply(self, referee: Referee) -> None:
        seat = referee.seat_at(self.position)
        if referee.match.status is Status.OPEN:
            seating.send_away(referee, seat)
            return
        _check_under_way(referee)
        require(seats := referee.in_play_with(seat), "nobody_there")
        for sharer in seats:
            absence.forfeit(referee, sharer, "removed", Actor.MODERATOR)


class HandOver(Ruling, frozen=True):
    """A user's companions move to the new player's screen, or go to bots with the seat."""

    action = "hand_over"

    to: Person | None = None  # None stands for a bot.

    def apply(self, referee: Referee) -> None:
        _check_under_way(referee)
        seat, to = referee.seat_at(self.position), self.to
        require(to or not seat.bot, "already_so")
        if to:
            require(not referee.find_seat(to.user), "invited_is_seated", name=to.name)
        if to and to.is_guest:
            others = [other for other in referee.seats if other is not seat]
            seating.check_name(to.name, to.strangers_in(others), "newcomer_has_namesake")
        if referee.match.rated:
            # The seat's result would be neither player's own.
            referee.match.rated = False
            referee.announce(Unrated(), by=Actor.MODERATOR)
        for companion in referee.with_companions(seat)[1:]:
            if to:
                companion.companion_of = to.user
            elif referee.in_play_with(companion):
                _replace(referee, seating.new_bot(referee, companion.position))
        _replace(referee, to.in_seat(seat.position) if to else seating.new_bot(referee, seat.position))
        if to and referee.progress.paused_for == "absence":
            absence.resume(referee)


class Cancel(Ruling, frozen=True):
    action = "cancel"

    def apply(self, referee: Referee) -> None:
        require(referee.match.status not in OVER, "over")
        endings.end(referee, Status.CANCELLED, Actor.MODERATOR)


class End(Ruling, frozen=True):
    """Ends the match with the scores as they stand. A table that has not started is cancelled."""

    action = "end"

    def apply(self, referee: Referee) -> None:
        require(referee.match.status not in OVER, "over")
        _end_as_it_stands(referee)


class EndRound(Value, frozen=True):
    """The time of a tournament's round is up. It does nothing to a match that is over."""

    def __call__(self, referee: Referee) -> None:
        if referee.match.status in UNDER_WAY:
            referee.announce(RoundEnded())
        if referee.match.status not in OVER:
            _end_as_it_stands(referee)


class Annul(Ruling, frozen=True):
    """The match keeps its record, and loses its result."""

    action = "annul"

    def apply(self, referee: Referee) -> None:
        require(referee.match.status is Status.FINISHED, "not_finished")
        referee.match.status = Status.CANCELLED
        for seat in referee.seats:
            seat.score = seat.rank = None
        referee.effects.append(ResultAnnulled())


def _end_as_it_stands(referee: Referee) -> None:
    if referee.match.status not in UNDER_WAY:
        endings.end(referee, Status.CANCELLED, Actor.MODERATOR)
        return
    if referee.is_playing:
        _close_throw(referee)
    endings.finish(referee)


def _close_throw(referee: Referee) -> None:
    """The cards that have been played count. Whoever has not finished plays no more."""
    while not referee.rules.is_at_rest(referee.state):
        if awaited := [prompt for prompt in referee.prompts().values() if not prompt.optional]:
            bot_moves.finish_turn(referee, awaited[0])
        else:
            referee.wake(max(referee.at, referee.rules.wake_at(referee.state) or 0), Actor.MODERATOR)


def _replace(referee: Referee, newcomer: Occupant) -> None:
    progress, position = referee.progress, newcomer.position
    newcomer.animal = referee.seats[position].animal
    referee.seats[position], standing = newcomer, progress.standings[position]
    clocks.stop(standing, referee.clock, referee.at)
    standing.bank = standing.bank or clocks.opening_standing(referee.clock).bank
    standing.presence, standing.timeouts_in_a_row = Presence.PRESENT, 0
    standing.plan = standing.noticed_turn = standing.stopped_at = progress.proposal = None
    progress.forfeits = [other for other in progress.forfeits if other != position]
    # Whoever sat there now has a spectator's version, which must not be lower than their last.
    progress.version += standing.private_steps


def _check_under_way(referee: Referee) -> None:
    require(referee.match.status in UNDER_WAY, "not_under_way")


def _check_playing(referee: Referee) -> None:
    _check_under_way(referee)
    require(referee.is_playing, "resume_first")

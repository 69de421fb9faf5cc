"""What a player does during a match."""

from contextlib import suppress

import msgspec

from games.engine import absence, consent, seating
from games.engine.referee import Referee
from games.engine.values.match import OVER, Status
from games.engine.values.progress import Presence, Wish
from games.engine.values.refused import Refused, require
from games.rules.game import Action, Actor, BaseMove, Device, IllegalMove, Value


class MakeMove(Value, frozen=True):
    user: int
    move: object  # JSON data, as it came
    version: int  # the one that the player last saw
    by_program: bool = False
    seat: int | None = None  # It is needed only where several seats of one screen could make the move.

    def __call__(self, referee: Referee) -> None:
        seats, match = _seats_in_play(referee, self.user), referee.match
        require(not (self.by_program and match.rated and referee.rules.tests_reflexes), "no_programs")
        move = referee.rules.made_at(self._parsed(referee), _device_of(referee, seats))
        seat = self._mover(referee, seats, move)
        _check_asked(referee, seat, self.version)
        absence.come_back(referee, seat)
        lines = referee.progress.lines
        try:
            referee.play(seat, move, Actor.PLAYER, referee.match_time(referee.arrived))
        except IllegalMove as error:
            raise Refused("illegal_move", game=match.game, rule=error.reason) from error
        standing = referee.progress.standings[seat]
        standing.timeouts_in_a_row = 0
        # Only the first line tells of the move. What follows from it, such as a trick's end, is news.
        standing.moved_at, standing.moved_at_line = referee.now, min(lines + 1, referee.progress.lines)

    def _mover(self, referee: Referee, seats: list[int], move: BaseMove) -> int:
        """The seat that was named, or else the first that can make the move."""
        if self.seat is not None:
            require(self.seat in seats, "not_at_this_screen")
            return self.seat
        asked = _asked_among(referee, seats)
        if len(asked) > 1:
            for seat in asked:
                with suppress(IllegalMove):
                    referee.rules.apply(referee.state, Action(seat, move, referee.at), referee.chance())
                    return seat
        return (asked or seats)[0]

    def _parsed(self, referee: Referee) -> BaseMove:
        # msgspec would let the tag go where a game has a single kind of move.
        require(isinstance(self.move, dict) and "type" in self.move, "malformed_move")
        try:
            move: BaseMove = msgspec.convert(self.move, referee.rules.move_type)
        except msgspec.ValidationError as error:
            raise Refused("malformed_move") from error
        return move


class TakeDevice(Value, frozen=True):
    """Whoever is to play at a shared screen says that they hold it, and is shown their hand."""

    user: int
    version: int

    def __call__(self, referee: Referee) -> None:
        seat, standings = seat_asked(referee, self.user, self.version), referee.progress.standings
        standings[seat].uncovered_for = standings[seat].decision
        # The seats of a screen keep one version between them. Nobody else sees a change.
        for sharer in referee.screen_of(self.user):
            standings[sharer.position].private_steps += 1


class Resign(Value, frozen=True):
    """One seat of the user's screen resigns, or all of them. At an open table this is leaving."""

    user: int
    position: int | None = None

    def __call__(self, referee: Referee) -> None:
        if referee.match.status is Status.OPEN:
            seating.leave(referee, referee.seat_of(self.user))
            return
        seats = [seat for seat in _seats_in_play(referee, self.user) if self.position in (None, seat)]
        require(seats, "not_at_this_screen")
        for seat in seats:
            absence.forfeit(referee, seat, "resigned", Actor.PLAYER)


class ComeBack(Value, frozen=True):
    user: int

    def __call__(self, referee: Referee) -> None:
        for seat in _seats_in_play(referee, self.user):
            absence.come_back(referee, seat)


class Propose(Value, frozen=True):
    user: int
    wish: Wish

    def __call__(self, referee: Referee) -> None:
        consent.propose(referee, _seats_in_play(referee, self.user), self.wish)


class Decline(Value, frozen=True):
    user: int

    def __call__(self, referee: Referee) -> None:
        consent.decline(referee, _seats_in_play(referee, self.user))


def seat_asked(referee: Referee, user: int, version: int) -> int:
    """The user's seat that is to decide, if they have seen its decision."""
    seat = _seat_to_move(referee, user)
    _check_asked(referee, seat, version)
    return seat


def _seats_in_play(referee: Referee, user: int) -> list[int]:
    """The seats of the user's screen that still play, their own first. There is at least one."""
    own = referee.seat_of(user)
    require(referee.match.status is not Status.OPEN, "not_started")
    require(referee.match.status not in OVER, "over")
    seats = referee.in_play_with(own)
    require(seats, "forfeited")
    return seats


def _seat_to_move(referee: Referee, user: int) -> int:
    seats = _seats_in_play(referee, user)
    return (_asked_among(referee, seats) or seats)[0]


def _asked_among(referee: Referee, seats: list[int]) -> list[int]:
    """In the order of `Snapshot.seat_of`, so that a move goes to the seat whose moves were offered."""
    prompts, standings = referee.prompts(), referee.progress.standings
    return sorted(
        (seat for seat in seats if seat in prompts),
        key=lambda seat: (standings[seat].presence is Presence.AWAY, prompts[seat].optional),
    )


def _device_of(referee: Referee, seats: list[int]) -> Device | None:
    if len(seats) < 2:
        return None
    return Device(tuple(seats), is_only=len(referee.people(Presence.PRESENT, Presence.AWAY)) == len(seats))


def _check_asked(referee: Referee, seat: int, version: int) -> None:
    progress = referee.progress
    require(progress.paused_for in (None, "absence"), "paused")
    require(seat in referee.prompts(), "not_your_turn")
    require(progress.standings[seat].asked_at_version <= version <= progress.version_for(seat), "stale")

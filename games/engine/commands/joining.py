"""Opening a table, and what anybody does in its waiting room."""

from copy import copy
from hmac import compare_digest
from typing import Any

from games.engine import readiness, seating
from games.engine.referee import Referee
from games.engine.values.match import OVER, UNDER_WAY, Occupant, Person, Status
from games.engine.values.refused import Refused, require
from games.rules.game import Value


class Open(Value, frozen=True):
    """Gives a new table its first seats. If they fill it, it can start from a given `state` of its game."""

    seats: list[Occupant]
    ask_ready: bool = False
    state: Any = None

    def __call__(self, referee: Referee) -> None:
        match, rules = referee.match, referee.rules
        match.seats = [copy(seat) for seat in sorted(self.seats, key=lambda seat: seat.position)]
        if match.rated:
            for seat in match.seats:
                seating.check_may_be_rated(seat)
            require(match.starter is None or referee.progress.tournament, "rated_starter")
            for name, values in rules.handicaps_in(match.options, match.size).items():
                require(set(values) == {rules.handicaps[name][0]}, "rated_handicap")
        seating.check_shared_screens(referee, match.seats)
        referee.progress.asks_ready = self.ask_ready
        referee.mark_changed()
        for seat in match.seats:
            if seat.invited and seat.user:
                referee.notify(seat, "invited", even_live=True)
        seating.start_if_full(referee, match.host, self.state)


class Join(Value, frozen=True):
    """Without the invitation, only a public table or a seat that was kept for them lets somebody in."""

    person: Person
    invite: str | None = None
    by_program: bool = False

    def __call__(self, referee: Referee) -> None:
        match, user = referee.match, self.person.user
        if self.invite:
            is_right = compare_digest(self.invite.strip().encode(), match.invite.encode())
            require(is_right, "dead_invitation" if match.public else "no_such_table")
        elif not referee.find_seat(user):
            require(match.public, "no_such_table")
            require(not self.person.is_guest, "guest_without_invitation")
            require(user not in referee.progress.removed, "removed")
        seating.sit_down(referee, self.person, self.by_program)


class OfferRematch(Value, frozen=True):
    """Notes on the match that was played which table its rematch is at."""

    user: int
    rematch: str

    def __call__(self, referee: Referee) -> None:
        referee.seat_of(self.user)
        require(referee.match.status in OVER and referee.state is not None, "no_rematch")
        if referee.match.rematch != self.rematch:
            referee.match.rematch, referee.match.rematch_is_off = self.rematch, False
            referee.mark_changed()


class AcceptRematch(Value, frozen=True):
    person: Person

    def __call__(self, referee: Referee) -> None:
        seat = referee.find_seat(self.person.user)
        require(seat or self.person.user not in referee.progress.removed, "removed")
        if seat is None or seat.invited:
            seating.sit_down(referee, self.person)


class AddCompanion(Value, frozen=True):
    """Seats somebody who plays on the user's screen."""

    user: int
    name: str

    def __call__(self, referee: Referee) -> None:
        own, *companions = referee.screen_of(self.user)
        # The second half of a double click changes nothing.
        if any(seat.name == self.name for seat in companions):
            return
        seating.check_open(referee.match.status)
        require(not own.invited, "only_invited")
        seating.check_name(self.name, referee.seats, "companion_has_namesake")
        position = seating.free_positions(referee)[0]
        seating.fill(referee, Occupant(position, name=self.name, companion_of=self.user))


class AskForAnimal(Value, frozen=True):
    """It does nothing once the match has started, and takes no animal from a rival who asked for it."""

    user: int
    animal: str

    def __call__(self, referee: Referee) -> None:
        seat = referee.find_seat(self.user)
        if seat and referee.match.status is Status.OPEN and seat.animal != self.animal:
            seat.animal = "" if any(other.animal == self.animal for other in referee.seats) else self.animal
            referee.mark_changed()


class Leave(Value, frozen=True):
    """The user leaves, or their companion in that seat. Unlike resigning, it is refused after the start."""

    user: int
    companion: int | None = None

    def __call__(self, referee: Referee) -> None:
        own, *companions = referee.screen_of(self.user)
        seating.check_open(referee.match.status)
        named = (seat for seat in companions if seat.position == self.companion)
        if (seat := own if self.companion is None else next(named, None)) is None:
            raise Refused("not_at_this_screen")
        seating.leave(referee, seat)


class DropInvitation(Value, frozen=True):
    """Frees the seat that is kept for the first of these users who has one."""

    users: tuple[int, ...]

    def __call__(self, referee: Referee) -> None:
        invited = next((seat for seat in map(referee.find_seat, self.users) if seat and seat.invited), None)
        if invited and referee.match.status is Status.OPEN:
            seating.stand_up(referee, invited)


class SayReady(Value, frozen=True):
    """`go_ahead` starts without the others, once they have had their time."""

    user: int
    go_ahead: bool = False

    def __call__(self, referee: Referee) -> None:
        referee.seat_of(self.user)
        # The first half of a double click may have started the match.
        if referee.match.status not in UNDER_WAY:
            readiness.answer(referee, self.user, self.go_ahead)
            seating.start_if_full(referee, started_by=self.user)

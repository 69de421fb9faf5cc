"""What only a table's host can do."""

from games.bots import bots_of
from games.engine import options, readiness, seating
from games.engine.referee import Referee
from games.engine.values.match import Person
from games.engine.values.progress import Presence
from games.engine.values.refused import Refused, require
from games.rules.game import Value


class Invite(Value, frozen=True):
    """Keeps a seat for somebody until they accept or decline."""

    host: int
    person: Person | None  # None stands for a name that nobody has.

    def __call__(self, referee: Referee) -> None:
        _check_host(referee, self.host)
        if (person := self.person) is None:
            raise Refused("unknown_name")
        require(not referee.find_seat(person.user), "invited_is_seated", name=person.name)
        seat = person.in_seat(seating.free_positions(referee)[0], invited=True)
        require(self.host not in person.blocked_by, "blocking_invited", name=person.name)
        require(not person.is_kept_apart_from(referee.seats), "not_invitable", name=person.name)
        seating.fill(referee, seat)
        referee.notify(seat, "invited", even_live=True)


class AddBot(Value, frozen=True):
    host: int
    level: str
    version: int

    def __call__(self, referee: Referee) -> None:
        _check_host(referee, self.host)
        levels = bots_of(referee.match.game).LEVELS
        require(self.level in levels, "unknown_bot", levels=", ".join(levels))
        _check_seats_unchanged(referee, self.version)
        seating.fill(referee, seating.new_bot(referee, seating.free_positions(referee)[-1], self.level))


class SendAway(Value, frozen=True):
    host: int
    position: int
    version: int

    def __call__(self, referee: Referee) -> None:
        _check_host(referee, self.host)
        _check_seats_unchanged(referee, self.version)
        seating.send_away(referee, referee.seat_at(self.position))


class NameStarter(Value, frozen=True):
    host: int
    position: int

    def __call__(self, referee: Referee) -> None:
        _check_host(referee, self.host)
        require(self.position in range(referee.match.size), "wrong_starter")
        require(not referee.match.rated, "rated_starter")
        referee.match.starter = self.position
        referee.mark_changed()


class SetHandicap(Value, frozen=True):
    host: int
    name: str
    position: int
    value: int

    def __call__(self, referee: Referee) -> None:
        _check_host(referee, self.host)
        match, allowed = referee.match, referee.rules.handicaps.get(self.name, ())
        require(self.value in allowed and self.position in range(match.size), "wrong_handicap")
        require(not match.rated, "rated_handicap")
        values = referee.rules.handicaps_in(match.options, match.size)[self.name]
        values[self.position] = self.value
        match.options = match.options | {self.name: values}
        referee.mark_changed()


class StartNow(Value, frozen=True):
    """Starts with those who are present."""

    host: int

    def __call__(self, referee: Referee) -> None:
        _check_host(referee, self.host)
        match, rules = referee.match, referee.rules
        present = [seat for seat in match.seats if not seat.invited]
        require(len(present) in rules.seats, "too_few_players", min=rules.seats[0])
        positions = [seat.position for seat in present]
        match.options = options.fitted(
            rules, options.carried_over(match, positions), len(present), match.is_live
        )
        match.starter = positions.index(match.starter) if match.starter in positions else None
        seating.reseat(referee, present)
        referee.mark_changed()
        seating.start_if_full(referee, started_by=self.host)
        if referee.progress.roll_call:
            # To ask for the start is to be ready.
            readiness.answer(referee, self.host)
            seating.start_if_full(referee, started_by=self.host)


class ReissueLink(Value, frozen=True):
    """Replaces the links back to a guest's seat. It can be done at any time."""

    host: int
    guest: int
    reissued: int  # the number that the host last saw, so that a double click makes one link

    def __call__(self, referee: Referee) -> None:
        own, standings = referee.seat_of(self.host), referee.progress.standings
        # A host whom a moderator removed could otherwise come back in a guest's seat.
        is_out = standings and standings[own.position].presence is Presence.FORFEITED
        require(self.host == referee.match.host and not is_out, "not_host")
        seat = referee.find_seat(self.guest)
        if not (seat and seat.is_guest) or self.guest == self.host:
            raise Refused("no_guest")
        if seat.links_reissued == self.reissued:
            seat.links_reissued += 1
            referee.mark_changed()


def _check_host(referee: Referee, user: int) -> None:
    require(referee.seat_of(user).user == referee.match.host, "not_host")
    seating.check_open(referee.match.status)


def _check_seats_unchanged(referee: Referee, version: int) -> None:
    """A double click must add one bot, and a removal must not hit somebody who has just sat down."""
    require(version == referee.progress.version, "seats_changed")

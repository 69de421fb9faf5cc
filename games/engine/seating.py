"""Sitting down, standing up, and the start of the match once the table is full."""

import string
from typing import Any

from accounts.lookalikes import BOT_NAMES, has_namesake
from games.bots import easiest_level
from games.engine import absence, animals, clocks, endings, options, readiness
from games.engine.referee import Referee
from games.engine.values.match import INVITE_LENGTH, UNDER_WAY, Occupant, Person, Status
from games.engine.values.progress import Decliner
from games.engine.values.refused import require
from games.rules.game import Actor, Sharing, Step, Table


def check_open(status: str) -> None:
    require(status not in UNDER_WAY, "started")
    require(status != Status.CANCELLED, "cancelled")
    require(status == Status.OPEN, "table_over")


def check_name(name: str, beside: list[Occupant], reason: str) -> None:
    """Accounts count too, since a narrow screen cuts a name short, and the guest's mark with it."""
    require(not has_namesake(name, (seat.name for seat in beside)), reason)


def check_may_be_rated(seat: Occupant) -> None:
    require(not seat.bot, "rated_bot")
    require(seat.user, "rated_companion")
    require(not seat.is_guest, "rated_guest")


def check_shared_screens(referee: Referee, seats: list[Occupant]) -> None:
    sharing = [seat.companion_of for seat in seats if seat.companion_of]
    if sharing and referee.rules.sharing is Sharing.FACING:
        require(referee.is_live, "facing_is_live")
        require(len(set(sharing)) == len(sharing), "facing_is_for_two")


def free_positions(referee: Referee) -> list[int]:
    taken = {seat.position for seat in referee.seats}
    free = [position for position in range(referee.match.size) if position not in taken]
    require(free, "no_free_seat")
    return free


def new_bot(referee: Referee, position: int, level: str = "") -> Occupant:
    """It plays at the easiest level, unless another is given."""
    name = next(
        name for name in BOT_NAMES if all(not seat.bot or name != seat.name for seat in referee.seats)
    )
    return Occupant(position, name=name, bot=level or easiest_level(referee.match.game))


def sit_down(referee: Referee, person: Person, by_program: bool = False) -> None:
    seat = referee.find_seat(person.user)
    require(seat is None or seat.invited, "already_seated")
    check_open(referee.match.status)
    require(person.blocks.isdisjoint(other.user for other in referee.seats), "blocking_somebody")
    # This is an ordinary refusal, so that it does not tell them that they are blocked.
    require(not person.is_kept_apart_from(referee.seats), "no_free_seat")
    if seat:
        for sharer in referee.with_companions(seat):
            sharer.invited = False
        referee.seats.remove(seat)
    else:
        seat = person.in_seat(free_positions(referee)[0])
        if person.is_guest:
            check_name(person.name, person.strangers_in(referee.seats), "guest_has_namesake")
    seat.by_program = by_program
    referee.progress.removed = [other for other in referee.progress.removed if other != person.user]
    fill(referee, seat)


def fill(referee: Referee, seat: Occupant) -> None:
    if referee.match.rated:
        check_may_be_rated(seat)
    check_shared_screens(referee, [*referee.seats, seat])
    forget_declining(referee, seat.user)
    referee.match.seats = sorted([*referee.seats, seat], key=lambda seat: seat.position)
    referee.mark_changed()
    start_if_full(referee, started_by=seat.screen or referee.match.host)


def leave(referee: Referee, seat: Occupant) -> None:
    """The player stands up by their own choice. If they were only invited, the host is told."""
    host = referee.find_seat(referee.match.host) if referee.match.host else None
    if host and seat.invited and seat.user:
        referee.progress.declined = [*referee.progress.declined, Decliner(seat.user, seat.name)]
        referee.notify(host, "declined", even_live=True)
    stand_up(referee, seat)


def forget_declining(referee: Referee, user: int | None) -> None:
    referee.progress.declined = [one for one in referee.progress.declined if one.user != user]


def stand_up(referee: Referee, seat: Occupant) -> None:
    match = referee.match
    if referee.progress.tournament:
        _give_up_seat(referee, seat)
        return
    if seat.user and seat.user == match.host:
        endings.end(referee, Status.CANCELLED, Actor.PLAYER)
        return
    leaving = {leaver.position for leaver in referee.with_companions(seat)}
    match.seats = [other for other in match.seats if other.position not in leaving]
    match.options = options.kept_for(match, set(range(match.size)) - leaving)
    referee.progress.roll_call = None
    referee.mark_changed()
    _fit_usual_clock(referee)
    if match.host is None:
        _go_on_without_host(referee)


def send_away(referee: Referee, seat: Occupant) -> None:
    if seat.user and not seat.invited:
        # The link that they hold would otherwise bring them straight back.
        signs = string.ascii_letters + string.digits
        referee.match.invite = "".join(referee.lot.pick(signs) for _sign in range(INVITE_LENGTH))
    if seat.user:
        referee.progress.removed = [*referee.progress.removed, seat.user]
    stand_up(referee, seat)


def reseat(referee: Referee, seats: list[Occupant]) -> None:
    for position, seat in enumerate(seats):
        seat.position = position
    referee.match.seats, referee.match.size = seats, len(seats)


def start_if_full(referee: Referee, started_by: int | None, state: Any = None) -> None:
    """The rules deal, unless a state is given."""
    match, call = referee.match, referee.progress.roll_call
    _fit_usual_clock(referee)
    if sum(not seat.invited for seat in match.seats) < match.size:
        return
    if match.is_live and call is None and not referee.progress.tournament:
        for seat in match.seats:
            if seat.user not in (None, started_by):
                referee.notify(seat, "filled", even_live=True)
    if not readiness.all_are_ready(referee):
        return
    animals.settle(match.seats)
    if match.rated and not referee.progress.tournament:
        reseat(referee, list(referee.lot.shuffled(match.seats)))
    chance = referee.chance()
    starter = chance.below(match.size) if match.starter is None else match.starter
    match.status, match.epoch = Status.PLAYING, referee.now
    referee.progress.starter, referee.progress.declined = starter, []
    referee.progress.standings = [clocks.opening_standing(match.clock) for _seat in match.seats]
    table = Table(match.size, starter, match.options, match.is_live)
    step = referee.rules.start(table, chance) if state is None else Step(state)
    referee.record("start", step, Actor.TIMER)
    for seat in match.seats:
        # A tournament tells its players of the round instead.
        if seat.screen != started_by and not referee.progress.tournament:
            referee.notify(seat, "started")
    for position in call.left if call else ():
        absence.forfeit(referee, position, "resigned", Actor.PLAYER)


def stop_waiting(referee: Referee) -> None:
    """The others may now start. A tournament's table starts by itself, since the room waits for it."""
    call = referee.progress.roll_call
    assert call
    if not referee.progress.tournament or referee.progress.is_held:
        readiness.lose_patience(referee)
    elif len(call.awaited) + len(call.left) == referee.match.size and not call.is_last_call:
        call.patience_ends, call.is_last_call = referee.now + readiness.LAST_CALL_MS, True
    else:
        missing, call.awaited = call.awaited, []
        start_if_full(referee, started_by=None)
        for position in missing:
            absence.go_away(referee, position)


def _give_up_seat(referee: Referee, seat: Occupant) -> None:
    """Nobody else can take a seat in a tournament, so its player forfeits. No rating changes for that."""
    call = referee.progress.roll_call
    assert call, "a tournament's table is open only while it asks who is ready"
    if seat.position not in call.left:
        call.left = [*call.left, seat.position]
    has_no_rival = len(call.left) >= referee.match.size - 1
    call.awaited = [] if has_no_rival else [other for other in call.awaited if other != seat.position]
    referee.match.rated = False
    referee.mark_changed()
    start_if_full(referee, started_by=None)


def _go_on_without_host(referee: Referee) -> None:
    """At a class's table, nobody could fill a free seat or start with those present."""
    if not any(seat.user for seat in referee.seats):
        endings.end(referee, Status.CANCELLED)
        return
    for position in free_positions(referee):
        fill(referee, new_bot(referee, position))


def _fit_usual_clock(referee: Referee) -> None:
    if referee.progress.clock_is_usual:
        referee.match.clock = clocks.usual_clock(referee.match, referee.match.pace)

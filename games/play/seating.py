"""The waiting room: sitting down, leaving, the host's powers, and the start."""

from collections.abc import Callable

import msgspec
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import User
from accounts.names import BOT_NAMES
from games.bots import easiest_level
from games.models import Block, Move, Notice, Pace, Seat, Status
from games.models.match import UNDER_WAY, new_invite
from games.models.snapshot import Snapshot
from games.play import clocks, endings, handicaps, rated_tables, roll_call
from games.play.change import change
from games.play.referee import Referee
from games.play.refusals import Conflict, Forbidden, Invalid, dead_invitation, no_such_table
from games.players import namesakes
from games.rules.game import Actor, Table
from games.tables.terms import check_level, checked_companion, fitted_options, usual_clock


def join(match_id: str, user_id: int, invite: str | None, *, by_program: bool = False) -> Snapshot:
    def act(referee: Referee) -> None:
        match = referee.match
        if invite and not constant_time_compare(invite.strip(), match.invite):
            raise dead_invitation() if match.public else no_such_table()
        if not (invite or match.public or referee.find_seat(user_id)):
            raise no_such_table()
        if not (invite or referee.find_seat(user_id)) and User.objects.get(pk=user_id).is_guest:
            message = _("A guest needs the table’s invitation to sit down. With an account, you need none.")
            raise Forbidden("guest", message)
        if not invite:
            check_not_removed(referee, user_id)
        sit_down(referee, user_id, by_program)

    return change(match_id, act)


def invite(match_id: str, user_id: int, name: str) -> Snapshot:
    """Keeps a seat for them until they accept or decline."""
    limits.INVITATIONS.spend(user_id)

    def act(referee: Referee) -> None:
        guest = User.objects.named(name)
        if guest is None or not guest.is_active:
            raise Invalid(
                "unknown_name", _("Nobody here has this name. Check it, or send them the table’s link.")
            )
        if referee.find_seat(guest.pk):
            raise Conflict(
                "already_seated", _("%(name)s already has a seat here.") % {"name": guest.username}
            )
        seat = Seat(position=_free_positions(referee)[0], user=guest, invited=True)
        if Block.objects.filter(user=user_id, blocked=guest).exists():
            message = _("You have blocked %(name)s. You can undo that in your settings.")
            raise Conflict("blocking", message % {"name": guest.username})
        if is_kept_apart(guest.pk, referee.seats):
            message = _("%(name)s cannot be invited to this table.")
            raise Conflict("not_invitable", message % {"name": guest.username})
        _fill(referee, seat)
        referee.notify(seat, Notice.Kind.INVITED, even_live=True)

    return _as_host(match_id, user_id, act)


def drop_invitation(match_id: str, *user_ids: int) -> Snapshot:
    """That of the first of these people who holds one."""

    def act(referee: Referee) -> None:
        seats = (referee.find_seat(user_id) for user_id in user_ids)
        invited = next((seat for seat in seats if seat and seat.invited), None)
        if invited and referee.match.status == Status.OPEN:
            stand_up(referee, invited)

    return change(match_id, act)


def add_companion(match_id: str, user_id: int, typed: str) -> Snapshot:
    """Seats somebody who plays on the user's screen."""

    def act(referee: Referee) -> None:
        screen = referee.screen_of(user_id)
        # The second half of a double click.
        if any(seat.companion_name == checked_companion(referee.rules, typed, []) for seat in screen):
            return
        check_open(Status(referee.match.status))
        if screen[0].invited:
            raise Forbidden("only_invited", _("Accept the invitation first."))
        name = checked_companion(referee.rules, typed, referee.seats)
        _fill(
            referee, Seat(position=_free_positions(referee)[0], companion_of_id=user_id, companion_name=name)
        )

    return change(match_id, act)


def leave(match_id: str, user_id: int, companion: int | None = None) -> Snapshot:
    """The user, or their companion in that seat. Unlike resigning, it is refused after the start."""

    def act(referee: Referee) -> None:
        own, *companions = referee.screen_of(user_id)
        check_open(Status(referee.match.status))
        seat = (
            own if companion is None else next((one for one in companions if one.position == companion), None)
        )
        if seat is None:
            raise Conflict("free_seat", _("Nobody at this screen plays that seat."))
        stand_up(referee, seat)

    return change(match_id, act)


def add_bot(match_id: str, user_id: int, level: str, version: int) -> Snapshot:
    def act(referee: Referee) -> None:
        check_level(referee.rules, level)
        _check_seats_unchanged(referee, version)
        _fill(
            referee, Seat(position=_free_positions(referee)[-1], bot=level, bot_name=free_bot_name(referee))
        )

    return _as_host(match_id, user_id, act)


def remove(match_id: str, user_id: int, position: int, version: int) -> Snapshot:
    def act(referee: Referee) -> None:
        _check_seats_unchanged(referee, version)
        seat = next((seat for seat in referee.seats if seat.position == position), None)
        if seat is None:
            raise Conflict("free_seat", _("Nobody sits there."))
        send_away(referee, seat)

    return _as_host(match_id, user_id, act)


def name_starter(match_id: str, user_id: int, position: int) -> Snapshot:
    def act(referee: Referee) -> None:
        if position not in range(referee.match.size):
            raise Invalid("wrong_starter", _("The starter must be one of the table's seats."))
        rated_tables.check_favour(referee.match, "starter")
        referee.match.starter = position
        referee.mark_changed()

    return _as_host(match_id, user_id, act)


def set_handicap(match_id: str, user_id: int, name: str, position: int, value: int) -> Snapshot:
    def act(referee: Referee) -> None:
        match = referee.match
        if value not in referee.rules.handicaps.get(name, ()) or position not in range(match.size):
            raise Invalid("wrong_option", _("You cannot do that now."))
        rated_tables.check_favour(match, "handicap")
        values = referee.rules.handicaps_in(match.options, match.size)[name]
        values[position] = value
        match.options[name] = values
        referee.mark_changed()

    return _as_host(match_id, user_id, act)


def say_ready(match_id: str, user_id: int, go_ahead: bool = False) -> Snapshot:
    """`go_ahead` starts without the others, once they have had their time."""

    def act(referee: Referee) -> None:
        referee.seat_of(user_id)
        # The second half of a double click, which the first has answered.
        if referee.match.status in UNDER_WAY:
            return
        roll_call.answer(referee, user_id, go_ahead)
        start_if_full(referee, started_by=user_id)

    return change(match_id, act)


def start_now(match_id: str, user_id: int) -> Snapshot:
    """With those who are present."""

    def act(referee: Referee) -> None:
        match, rules = referee.match, referee.rules
        present = [seat for seat in referee.seats if not seat.invited]
        if len(present) not in rules.seats:
            message = _("This game needs at least %(min)d players. Add a bot, or wait for somebody.")
            raise Conflict("too_few_players", message % {"min": rules.seats[0]})
        match.seats.filter(invited=True).delete()
        positions = [seat.position for seat in present]
        match.options = handicaps.carried_over(rules, match, positions)
        match.starter = positions.index(match.starter) if match.starter in positions else None
        for position, seat in enumerate(present):
            seat.position = position
            seat.save(update_fields=["position"])
        referee.seats, match.size = present, len(present)
        match.options = fitted_options(rules, match.options, match.size, Pace(match.pace))
        referee.mark_changed()
        start_if_full(referee, started_by=user_id)
        if referee.progress.roll_call:
            # To ask for the start is to be ready.
            roll_call.answer(referee, user_id)
            start_if_full(referee, started_by=user_id)

    return _as_host(match_id, user_id, act)


def sit_down(referee: Referee, user_id: int, by_program: bool = False) -> None:
    seat = referee.find_seat(user_id)
    if seat and not seat.invited:
        raise Conflict("already_seated", _("You already have a seat at this table."))
    check_open(Status(referee.match.status))
    if Block.objects.filter(user=user_id, blocked__seats__match=referee.match).exists():
        message = _("You have blocked somebody at this table. You can undo that in your settings.")
        raise Conflict("blocking", message)
    if is_kept_apart(user_id, referee.seats):
        # An ordinary refusal, so that it does not tell them that they are blocked.
        raise _no_free_seat()
    if seat:
        for sharer in referee.with_companions(seat):
            sharer.invited = False
            sharer.save(update_fields=["invited"])
        referee.seats.remove(seat)
    else:
        user = User.objects.get(pk=user_id)
        seat = Seat(position=_free_positions(referee)[0], user=user)
        if user.is_guest and namesakes.has_namesake(user.guest_name, referee.seats):
            raise Conflict("name_at_table", namesakes.name_at_table())
    seat.by_program = by_program
    referee.progress.removed = [other for other in referee.progress.removed if other != user_id]
    _fill(referee, seat)


def check_not_removed(referee: Referee, user_id: int) -> None:
    """For the ways to a seat that need no link: a public table's, and a rematch's."""
    if user_id in referee.progress.removed and not referee.find_seat(user_id):
        message = _("You were removed from that table. To sit down again, you need a new invitation.")
        raise Forbidden("removed", message)


def is_kept_apart(user_id: int, seats: list[Seat]) -> bool:
    """By a block, either way, from anybody who has one of these seats or is invited to it."""
    return not Block.objects.apart_from(user_id).isdisjoint(seat.user_id for seat in seats)


def stand_up(referee: Referee, seat: Seat) -> None:
    if seat.user_id and seat.user_id == referee.match.host_id:
        endings.end(referee, Status.CANCELLED, Actor.PLAYER)
        return
    others = set(range(referee.match.size))
    for leaver in referee.with_companions(seat):
        others.remove(leaver.position)
        referee.seats.remove(leaver)
        leaver.delete()
    referee.match.options = handicaps.kept_for(referee.rules, referee.match, others)
    referee.progress.roll_call = None
    referee.mark_changed()
    _fit_usual_clock(referee)
    if referee.match.host_id is None:
        _go_on_without_host(referee)


def _go_on_without_host(referee: Referee) -> None:
    """At a class's table, nobody could fill a free seat or start with those present."""
    if not any(seat.user_id for seat in referee.seats):
        endings.end(referee, Status.CANCELLED)
        return
    easiest = easiest_level(referee.match.game)
    for position in _free_positions(referee):
        _fill(referee, Seat(position=position, bot=easiest, bot_name=free_bot_name(referee)))


def send_away(referee: Referee, seat: Seat) -> None:
    if seat.user_id and not seat.invited:
        # Otherwise the link that they hold would bring them straight back.
        referee.match.invite = new_invite()
    if seat.user_id:
        referee.progress.removed.append(seat.user_id)
    stand_up(referee, seat)


def start_if_full(referee: Referee, started_by: int | None) -> None:
    match = referee.match
    _fit_usual_clock(referee)
    if sum(not seat.invited for seat in referee.seats) < match.size or not roll_call.take(referee):
        return
    if match.rated:
        rated_tables.draw_seats(referee)
    chance = referee.chance()
    starter = chance.below(match.size) if match.starter is None else match.starter
    match.status, match.epoch = Status.PLAYING, referee.now
    referee.progress.starter = starter
    referee.progress.standings = [clocks.opening_standing(referee.clock) for _seat in referee.seats]
    step = referee.rules.start(Table(match.size, starter, match.options, referee.is_live), chance)
    referee.record(Move.Kind.START, step, Actor.TIMER)
    for seat in referee.seats:
        if seat.screen != started_by:
            referee.notify(seat, Notice.Kind.STARTED)


def free_bot_name(referee: Referee) -> str:
    return next(name for name in BOT_NAMES if all(name != seat.bot_name for seat in referee.seats))


def check_open(status: Status) -> None:
    if status in UNDER_WAY:
        raise Conflict("full", _("This table is full, and its match has started."))
    if status == Status.CANCELLED:
        raise Conflict("over", _("This table was cancelled."))
    if status != Status.OPEN:
        raise Conflict("over", _("This table's match is over."))


def _as_host(match_id: str, user_id: int, act: Callable[[Referee], None]) -> Snapshot:
    def checked(referee: Referee) -> None:
        if referee.seat_of(user_id).user_id != referee.match.host_id:
            raise Forbidden("not_host", _("Only the table's host can do that."))
        check_open(Status(referee.match.status))
        act(referee)

    return change(match_id, checked)


def _fit_usual_clock(referee: Referee) -> None:
    if referee.progress.clock_is_usual:
        referee.clock = usual_clock(Pace(referee.match.pace), referee.screens)
        referee.match.clock = msgspec.to_builtins(referee.clock)


def _check_seats_unchanged(referee: Referee, version: int) -> None:
    """So that a double click adds one bot, and a removal does not hit somebody who just sat down."""
    if version != referee.progress.version:
        raise Conflict("stale", _("The seats have just changed. Have another look."))


def _free_positions(referee: Referee) -> list[int]:
    taken = {seat.position for seat in referee.seats}
    if not (free := [position for position in range(referee.match.size) if position not in taken]):
        raise _no_free_seat()
    return free


def _no_free_seat() -> Conflict:
    return Conflict("full", _("Every seat at this table is taken, or kept for somebody."))


def _fill(referee: Referee, seat: Seat) -> None:
    rated_tables.check_seat(referee.match, seat)
    seat.match = referee.match
    seat.save()
    referee.seats = sorted([*referee.seats, seat], key=lambda seat: seat.position)
    referee.mark_changed()
    start_if_full(referee, started_by=seat.screen or referee.match.host_id)

"""Opening a table: a new one, or a rematch."""

from collections.abc import Sequence
from datetime import timedelta

import msgspec
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import User
from accounts.names import BOT_NAMES
from games.models import Match, Notice, Pace, Seat, Status
from games.models.match import OVER
from games.models.progress import Progress
from games.models.snapshot import Snapshot
from games.play import handicaps, rated_tables, seating
from games.play.change import change
from games.play.referee import Referee
from games.play.refusals import Conflict
from games.rules.registry import GAMES
from games.rules.seats import left_of
from games.tables.terms import (
    Terms,
    checked_clock,
    checked_companion,
    checked_options,
    checked_rules,
    fitted_options,
)

# Long enough for a second tap on a button that seemed not to answer.
DOUBLE_CLICK = timedelta(seconds=5)


def open_table(host_id: int, terms: Terms, *, ask_ready: bool = False) -> Snapshot:
    """With `ask_ready`, a live table that is full starts only once its people have said that they are."""
    return _open(*_lay(host_id, [host_id], terms), ask_ready=ask_ready)


@transaction.atomic
def open_table_once(host_id: int, terms: Terms, click: str, *, ask_ready: bool = False) -> str:
    """Gives the table's id. The same `click` a moment later gives the same table."""
    lately = Match.objects.filter(host=host_id, created_at__gt=timezone.now() - DOUBLE_CLICK).not_over()
    # The lock makes a click that runs in parallel find the table of the first.
    User.objects.select_for_update(no_key=True).get(pk=host_id)
    if opened := lately.filter(progress__opened_by_click=click).values_list("pk", flat=True).first():
        return opened
    match, seats = _lay(host_id, [host_id], terms)
    match.progress["opened_by_click"] = click
    return _open(match, seats, ask_ready=ask_ready).id


def seat_together(user_ids: Sequence[int], terms: Terms) -> Snapshot:
    """A table that has no host, as a teacher deals them."""
    return _open(*_lay(None, user_ids, terms), ask_ready=True)


def _lay(host_id: int | None, user_ids: Sequence[int], terms: Terms) -> tuple[Match, list[Seat]]:
    rules = checked_rules(terms)
    match = Match(
        host_id=host_id,
        game=rules.key,
        rules_version=rules.version,
        size=terms.seats,
        options=checked_options(rules, terms),
        pace=terms.pace,
        clock=msgspec.to_builtins(checked_clock(rules, terms)),
        starter=terms.starter,
        public=terms.public,
        aids=terms.aids,
        rated=terms.rated,
        progress=msgspec.to_builtins(Progress(clock_is_usual=terms.clock is None)),
    )
    first_bot = terms.seats - len(terms.bots)
    bots = [
        Seat(position=first_bot + place, bot=level, bot_name=BOT_NAMES[place])
        for place, level in enumerate(terms.bots)
    ]
    people = [Seat(position=place, user_id=user_id) for place, user_id in enumerate(user_ids)]
    for typed in terms.companions:
        name = checked_companion(rules, typed, people)
        people.append(Seat(position=len(people), companion_of_id=host_id, companion_name=name))
    rated_tables.check_table(rules, match, [*people, *bots])
    return match, [*people, *bots]


def rematch(match_id: str, user_id: int, *, ask_ready: bool = False) -> Snapshot:
    """Offers a rematch, or accepts the one on offer. Gives the new table."""

    def offer(referee: Referee) -> None:
        referee.seat_of(user_id)
        match = referee.match
        if match.status not in OVER or referee.state is None:
            raise Conflict("no_rematch", _("A rematch can only follow a match that has been played."))
        if match.rematch is None or match.rematch.status in (Status.CANCELLED, Status.ABANDONED):
            match.rematch_id = _open_rematch(referee, user_id, ask_ready).id
            referee.mark_changed()

    def accept(referee: Referee) -> None:
        seat = referee.find_seat(user_id)
        if seat is None or seat.invited:
            seating.check_not_removed(referee, user_id)
            seating.sit_down(referee, user_id)

    next_id = change(match_id, offer).rematch
    assert next_id
    return change(next_id, accept)


def _open_rematch(referee: Referee, host_id: int, ask_ready: bool) -> Snapshot:
    played, returning = referee.match, _returning(referee.seats, host_id)
    rules = GAMES[played.game]
    options = handicaps.kept_for(referee.rules, played, {seat.position for seat in returning})
    match = Match(
        host_id=host_id,
        game=played.game,
        rules_version=rules.version,
        size=played.size,
        options=fitted_options(rules, options, played.size, Pace(played.pace)),
        pace=played.pace,
        clock=played.clock,
        starter=None if played.rated else left_of(referee.progress.starter or 0, played.size),
        public=played.public,
        aids=played.aids,
        rated=played.rated,
        progress=msgspec.to_builtins(Progress(clock_is_usual=referee.progress.clock_is_usual)),
    )
    seats = [
        Seat(
            position=seat.position,
            user=seat.user,
            bot=seat.bot,
            bot_name=seat.bot_name,
            companion_of_id=seat.companion_of_id,
            companion_name=seat.companion_name,
            invited=seat.screen not in (None, host_id),
        )
        for seat in returning
    ]
    return _open(match, seats, ask_ready=ask_ready)


def _returning(seats: list[Seat], host_id: int) -> list[Seat]:
    """The seat of a deleted account is left free, and so is one that a block rules out."""
    kept: list[Seat] = []
    for seat in sorted(seats, key=lambda seat: seat.user_id != host_id):
        if seat.bot or (seat.user_id and not seating.is_kept_apart(seat.user_id, kept)):
            kept.append(seat)
    users = {seat.user_id for seat in kept if seat.user_id}
    kept += [seat for seat in seats if seat.companion_of_id in users]
    return sorted(kept, key=lambda seat: seat.position)


@transaction.atomic
def _open(match: Match, seats: list[Seat], *, ask_ready: bool = False) -> Snapshot:
    if match.host_id:
        # Only those that they host: other people's invitations must not use up their room.
        limits.UNFINISHED_TABLES.check(Match.objects.filter(host=match.host_id).not_over().count())
        limits.NEW_TABLES.spend(match.host_id)
    match.save(force_insert=True)
    for seat in seats:
        seat.match = match
    Seat.objects.bulk_create(seats)

    def welcome(referee: Referee) -> None:
        referee.progress.asks_ready = ask_ready
        referee.mark_changed()
        for seat in referee.seats:
            if seat.invited and seat.user_id:
                referee.notify(seat, Notice.Kind.INVITED, even_live=True)
        seating.start_if_full(referee, started_by=match.host_id)

    return change(match.id, welcome)

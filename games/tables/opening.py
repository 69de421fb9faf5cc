"""Opening a table: a new one, or a rematch."""

from collections.abc import Collection, Sequence
from datetime import timedelta

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts import limits
from accounts.acting import acting
from accounts.lookalikes import BOT_NAMES
from games.engine import options
from games.engine.commands.joining import AcceptRematch, OfferRematch, Open
from games.engine.values.match import MatchState, Occupant
from games.engine.values.progress import Progress
from games.models import Match, Seat, Tournament
from games.models.match import new_id
from games.models.match_state import person_of
from games.models.snapshot import Snapshot
from games.play import outages, store
from games.play.change import change
from games.rules.registry import GAMES
from games.rules.seats import left_of
from games.tables.terms import (
    Terms,
    checked_clock,
    checked_companion,
    checked_options,
    checked_rules,
)

# Long enough for a second tap on a button that seemed not to answer.
DOUBLE_CLICK = timedelta(seconds=5)


def open_table(host_id: int, terms: Terms, *, ask_ready: bool = False) -> Snapshot:
    """With `ask_ready`, a live table that is full starts only once its people have said that they are."""
    with acting(host_id):
        return _open(*_lay(host_id, [host_id], terms), ask_ready=ask_ready)


def open_table_once(host_id: int, terms: Terms, click: str, *, ask_ready: bool = False) -> str:
    """Gives the table's id. The same `click` a moment later gives the same table."""
    now = timezone.now()
    lately = Match.objects.not_over().filter(
        host=host_id, created_at__gt=now - DOUBLE_CLICK, created_at__lt=now + DOUBLE_CLICK
    )
    # The lock makes a click that runs in parallel find the table of the first.
    with acting(host_id):
        if opened := lately.filter(progress__opened_by_click=click).values_list("pk", flat=True).first():
            return opened
        match, seats = _lay(host_id, [host_id], terms)
        match.progress["opened_by_click"] = click
        return _open(match, seats, ask_ready=ask_ready).id


def seat_together(user_ids: Sequence[int], terms: Terms) -> Snapshot:
    """A table that has no host, as a teacher deals them. The caller holds its people (`accounts.acting`)."""
    return _open(*_lay(None, user_ids, terms), ask_ready=True)


def seat_paired(
    tournament: Tournament, user_ids: Sequence[int], programs: Collection[int], terms: Terms
) -> str:
    """Gives the id of a tournament's new table. The caller holds its people. Programs are always ready."""
    match, seats = _lay(None, user_ids, terms)
    match.progress |= {"tournament": tournament.pk, "no_holidays": not tournament.holidays}
    for seat in seats:
        seat.by_program = seat.user in programs
    return _open(match, seats, ask_ready=True).id


def _lay(host_id: int | None, user_ids: Sequence[int], terms: Terms) -> tuple[Match, list[Occupant]]:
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
    seats = [person_of(user_id).in_seat(position) for position, user_id in enumerate(user_ids)]
    for typed in terms.companions:
        name = checked_companion(rules, typed, [seat.name for seat in seats])
        seats.append(Occupant(len(seats), name=name, companion_of=host_id))
    first_bot = terms.seats - len(terms.bots)
    return match, seats + [
        Occupant(first_bot + place, name=BOT_NAMES[place], bot=level)
        for place, level in enumerate(terms.bots)
    ]


def rematch(match_id: str, user_id: int, *, ask_ready: bool = False) -> Snapshot:
    """Offers a rematch, or accepts the one on offer. Gives the new table."""
    rivals = Seat.objects.filter(match=match_id, user__isnull=False).values_list("user", flat=True)
    with acting(user_id, *rivals) as held:
        offered = store.lock(match_id).rematch
        is_on_offer = offered and not offered.is_called_off
        next_id = offered.id if offered and is_on_offer else new_id()
        change(match_id, OfferRematch(user_id, next_id))
        if not is_on_offer:
            _open(*_lay_rematch(store.load(match_id), user_id, held), ask_ready=ask_ready)
        return change(next_id, AcceptRematch(person_of(user_id)))


def _lay_rematch(played: MatchState, host_id: int, held: Collection[int]) -> tuple[Match, list[Occupant]]:
    rules, returning = GAMES[played.game], _returning(played.seats, host_id, held)
    kept = options.kept_for(played, {seat.position for seat in returning})
    match = Match(
        id=played.rematch,
        host_id=host_id,
        game=played.game,
        rules_version=rules.version,
        size=played.size,
        options=options.fitted(rules, kept, played.size, played.is_live),
        pace=played.pace,
        clock=msgspec.to_builtins(played.clock),
        starter=None if played.rated else left_of(played.progress.starter or 0, played.size),
        public=played.public,
        aids=played.aids,
        rated=played.rated,
        progress=msgspec.to_builtins(Progress(clock_is_usual=played.progress.clock_is_usual)),
    )
    return match, [
        Occupant(
            seat.position,
            seat.user,
            seat.name,
            seat.bot,
            seat.companion_of,
            invited=seat.screen not in (None, host_id),
            is_guest=seat.is_guest,
            animal=seat.animal,
        )
        for seat in returning
    ]


def _returning(seats: list[Occupant], host_id: int, held: Collection[int]) -> list[Occupant]:
    """The seat of somebody who is deleted or shut out is left free, and so is one that a block rules out."""
    kept: list[Occupant] = []
    for seat in sorted(seats, key=lambda seat: seat.user != host_id):
        person = person_of(seat.user) if seat.user and seat.user in held else None
        if seat.bot or (person and not person.is_kept_apart_from(kept)):
            kept.append(msgspec.structs.replace(seat, animal=person.animal if person else ""))
    # Whoever had an animal keeps it against a rival who asks for the same.
    holders = {seat.animal: seat.user for seat in kept if seat.animal and seat in seats}
    for seat in kept:
        if holders.get(seat.animal, seat.user) != seat.user:
            seat.animal = ""
    users = {seat.user for seat in kept if seat.user}
    return kept + [seat for seat in seats if seat.companion_of in users]


@transaction.atomic
def _open(match: Match, seats: list[Occupant], *, ask_ready: bool = False) -> Snapshot:
    if match.host_id:
        # Only the tables that they host count, so that other people's invitations do not use up their room.
        limits.UNFINISHED_TABLES.check(Match.objects.filter(host=match.host_id).not_over().count())
        limits.NEW_TABLES.spend(match.host_id)
    match.last_setback = outages.last_setback()
    match.save(force_insert=True)
    return change(match.id, Open(seats, ask_ready))

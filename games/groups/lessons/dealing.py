"""Dealing the members who are here into tables, as the next round of the lesson."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.acting import hold
from accounts.models import User
from accounts.refusals import Conflict, Invalid, Refusal
from games import pairing
from games.bots import easiest_level
from games.engine.commands.joining import Leave
from games.groups.lessons import keeping
from games.groups.lessons.room import Room
from games.models import Block, Entry, Group, Place, Pupil, Round, Seat, Status, Tournament
from games.play.change import change
from games.rules.registry import GAMES
from games.tables import opening
from games.tables.terms import Terms
from games.tournaments.results import results_of

Apart = Collection[frozenset[int]]


@transaction.atomic
def deal(group: Group, organiser: User, user_ids: Collection[int], terms: Terms) -> int:
    """Gives the number of tables. Each has about `terms.seats` people."""
    # The lock makes a doubled click find everybody seated.
    Group.objects.select_for_update(no_key=True).get(pk=group.pk)
    chosen = hold(user_ids)
    _leave_rematches(group, chosen)
    free = sorted(chosen - Room(group).busy)
    if not free:
        lately = timezone.now() - opening.DOUBLE_CLICK
        just_dealt = Place.objects.filter(entry__user__in=chosen, round__begun_at__gt=lately)
        if tables := set(just_dealt.values_list("match")):
            return len(tables)
        raise Invalid("nobody_to_deal", _("Tick at least one person who is not at a table."))
    lesson = keeping.lesson_for_deal(group, organiser)
    drawn = _draw(lesson, free, terms)
    round = _next_round(lesson, terms)
    for number, users in enumerate(drawn, 1):
        _lay_table(round, number, users, terms)
    return len(drawn)


def _leave_rematches(group: Group, user_ids: Collection[int]) -> None:
    """A rematch that they were waiting for would otherwise start without them."""
    waiting = [one.match for one in Room(group).lesson_tables if one.is_rematch]
    for seat in Seat.objects.filter(match__in=waiting, match__status=Status.OPEN, user__in=user_ids):
        assert seat.user_id
        # The table may just have started, or have been cancelled as its host left.
        with suppress(Refusal):
            change(seat.match_id, Leave(seat.user_id))


def _draw(lesson: Tournament, users: Sequence[int], terms: Terms) -> list[list[int]]:
    allowed = GAMES[terms.game].seats
    blocks = Block.objects.filter(user__in=users, blocked__in=users).values_list("user", "blocked")
    apart = set(map(frozenset, blocks))
    paired = pairing.pair(
        users,
        _past(lesson),
        size=terms.seats,
        allowed=allowed,
        seed=bytes.fromhex(lesson.seed),
        points=dict.fromkeys(users, Fraction()),
        swiss=False,
        apart=apart,
    )
    tables = with_no_byes(paired, allowed[-1], apart)
    if not all(_get_on(table, apart) for table in tables):
        message = _("Some of these people have blocked each other. Choose smaller tables, to part them.")
        raise Conflict("kept_apart", message)
    return tables


def with_no_byes(paired: pairing.Round, most_seats: int, apart: Apart = ()) -> list[list[int]]:
    """Nobody sits a lesson out. Whoever is left over joins the smallest table, or gets one with bots."""
    tables = [list(table) for table in paired.tables]
    for user in paired.byes:
        if with_room := [one for one in tables if len(one) < most_seats and _get_on([*one, user], apart)]:
            min(with_room, key=len).append(user)
        else:
            tables.append([user])
    return tables


def _get_on(table: Sequence[int], apart: Apart) -> bool:
    return not any(frozenset(two) in apart for two in combinations(table, 2))


def _past(lesson: Tournament) -> list[pairing.Round]:
    """A table that was cancelled does not count as a meeting."""
    past = []
    for results in results_of(lesson).rounds:
        played = (table.players for table in results.tables if table.status != Status.CANCELLED)
        tables = (tuple(one.entry.user_id for one in players if one.entry.user_id) for players in played)
        past.append(pairing.Round(tuple(filter(None, tables))))
    return past


def _next_round(lesson: Tournament, terms: Terms) -> Round:
    lesson.games = [*lesson.games, terms.game]
    lesson.planned_rounds, lesson.table_size = len(lesson.games), terms.seats
    lesson.save(update_fields=["games", "planned_rounds", "table_size"])
    return lesson.rounds.create(number=lesson.planned_rounds, game=terms.game, begun_at=timezone.now())


def _lay_table(round: Round, number: int, users: Sequence[int], terms: Terms) -> None:
    bots = [easiest_level(terms.game)] * max(0, GAMES[terms.game].seats[0] - len(users))
    table = opening.seat_together(users, replace(terms, seats=len(users) + len(bots), bots=bots, starter=0))
    for position, user_id in enumerate(users):
        entry, _is_new = Entry.objects.get_or_create(tournament=round.tournament, user_id=user_id)
        round.places.create(entry=entry, table=number, position=position, match_id=table.id)
    Pupil.objects.filter(user__in=users).update(table=table.id)

"""Dealing pupils into tables, and acting on all of those at once."""

import logging
import math
import random
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.acting import hold
from accounts.refusals import Conflict, Invalid, Refusal
from games.bots import easiest_level
from games.engine.commands.joining import Leave
from games.faults import is_database_fault
from games.models import Block, Match, Pupil, SchoolClass, Seat, Status
from games.models.match import OVER
from games.moderation.interventions import Intervention
from games.play.change import change
from games.rules.registry import GAMES
from games.tables import opening
from games.tables.terms import Terms

SHUFFLES = 200

logger = logging.getLogger(__name__)


def table_sizes(pupils: int, wanted: int, allowed: range) -> list[int]:
    """Tables are as even as can be, and near `wanted`. One is short only if no split can fill them all."""
    count = math.ceil(pupils / min(max(wanted, allowed[0]), allowed[-1]))
    count = max(math.ceil(pupils / allowed[-1]), min(count, pupils // allowed[0]))
    return [pupils // count + (table < pupils % count) for table in range(count)]


def busy(school_class: SchoolClass) -> set[int | None]:
    """Gives the users who sit at one of the class's tables. A rematch keeps nobody until it starts."""
    running = [match for match in _running(school_class) if not _is_open_rematch(match)]
    return set(Seat.objects.filter(match__in=running, invited=False).values_list("user", flat=True))


def _running(school_class: SchoolClass) -> list[Match]:
    return [match for match in school_class.tables() if match.status not in OVER]


def _is_open_rematch(match: Match) -> bool:
    """Unlike a table that was dealt, a rematch has a host."""
    return match.status == Status.OPEN and match.host_id is not None


@transaction.atomic
def deal(school_class: SchoolClass, pupil_ids: Collection[int], terms: Terms) -> int:
    """Gives the number of tables. Each has about `terms.seats` pupils."""
    # The lock makes a doubled click find everybody seated.
    SchoolClass.objects.select_for_update().get(pk=school_class.pk)
    ticked = school_class.roll().filter(pk__in=pupil_ids)
    chosen = ticked.filter(user__in=hold(pupil.user_id for pupil in ticked))
    _leave_rematches(school_class, [pupil.user_id for pupil in chosen])
    pupils = list(chosen.exclude(user__in=busy(school_class) - {None}))
    if not pupils:
        just_dealt = chosen.filter(table__created_at__gt=timezone.now() - opening.DOUBLE_CLICK)
        if tables := {pupil.table_id for pupil in just_dealt}:
            return len(tables)
        raise Invalid("nobody_to_deal", _("Tick at least one pupil who is not at a table."))
    allowed, easiest = GAMES[terms.game].seats, easiest_level(terms.game)
    apart = {pupil.user_id: Block.objects.apart_from(pupil.user_id) for pupil in pupils}
    groups = _draw(list(apart), table_sizes(len(pupils), terms.seats, allowed), apart)
    for group in groups:
        bots = [easiest] * max(0, allowed[0] - len(group))
        table = opening.seat_together(group, replace(terms, seats=len(group) + len(bots), bots=bots))
        Pupil.objects.filter(user__in=group).update(table=table.id)
    return len(groups)


def _leave_rematches(school_class: SchoolClass, user_ids: Collection[int]) -> None:
    rematches = list(filter(_is_open_rematch, school_class.tables()))
    for seat in Seat.objects.filter(match__in=rematches, user__in=user_ids):
        assert seat.user_id
        # The table may just have started, or have been cancelled as its host left.
        with suppress(Refusal):
            change(seat.match_id, Leave(seat.user_id))


def _draw(users: list[int], sizes: Sequence[int], apart: Mapping[int, set[int]]) -> list[list[int]]:
    for _shuffle in range(SHUFFLES):
        random.shuffle(users)
        groups: list[list[int]] = [[] for _size in sizes]
        for user in sorted(users, key=lambda user: -len(apart[user])):
            room = (group for group, size in zip(groups, sizes, strict=True) if len(group) < size)
            if (group := next((group for group in room if apart[user].isdisjoint(group)), None)) is None:
                break
            group.append(user)
        else:
            return groups
    raise Conflict(
        "kept_apart", _("Some of these pupils have blocked each other. Choose smaller tables, to part them.")
    )


def at_every_table(
    intervention: Intervention, school_class: SchoolClass, act: Callable[[Intervention, str], None]
) -> tuple[int, int]:
    """Gives the number of tables at which it was done, and of those at which it could not be."""
    done = skipped = 0
    for match in _running(school_class):
        try:
            act(replace(intervention, ticket=None, spoken=True), match.pk)
            done += 1
        except Conflict:
            pass  # There was nothing to do.
        except Refusal:
            skipped += 1
        except Exception as error:
            if is_database_fault(error):
                raise
            logger.exception("Match %s could not follow its class.", match.pk)
            skipped += 1
    return done, skipped

"""Rows as the engine's values."""

from collections.abc import Iterable

import msgspec

from accounts.models import User
from games.engine.values.match import MatchState, NewRating, Occupant, Pace, Person, Status
from games.engine.values.progress import Clock, Progress
from games.models.match import Match
from games.models.seat import Seat
from games.models.times import to_ms
from games.rules.registry import rules_of


def state_of(match: Match, seats: Iterable[Seat]) -> MatchState:
    """The seats come in order, each with its user."""
    changes = match.rating_changes.all() if match.has_changed_ratings else ()
    ratings = {change.position: NewRating(change.points, change.gain) for change in changes}
    rules = rules_of(match.game, match.rules_version)
    return MatchState(
        id=match.id,
        invite=match.invite,
        host=match.host_id,
        rematch=match.rematch_id,
        rematch_is_off=_rematch_is_off(match),
        game=match.game,
        rules_version=match.rules_version,
        size=match.size,
        options=match.options,
        pace=Pace(match.pace),
        clock=msgspec.convert(match.clock, Clock),
        starter=match.starter,
        public=match.public,
        aids=match.aids,
        rated=match.rated,
        seed=bytes.fromhex(match.seed),
        status=Status(match.status),
        seats=[_occupant(seat, ratings.get(seat.position)) for seat in seats],
        state=None if match.state is None else msgspec.convert(match.state, rules.state_type),
        progress=msgspec.convert(match.progress, Progress),
        steps=match.steps,
        revision=match.revision,
        epoch=match.epoch,
        due_at=to_ms(match.due_at) if match.due_at else None,
        credited_at=to_ms(match.credited_at),
        last_setback=match.last_setback,
        touched_at=to_ms(match.touched_at),
        ended_at=to_ms(match.ended_at) if match.ended_at else None,
    )


def _rematch_is_off(match: Match) -> bool:
    try:
        return match.rematch is not None and match.rematch.is_called_off
    except Match.DoesNotExist:
        # A rematch is offered just before its table is opened, in the same transaction.
        return False


def person_of(user_id: int) -> Person:
    user = User.objects.get(pk=user_id)
    return Person(
        user.pk,
        user.plain_name,
        user.is_guest,
        _is_private(user),
        holiday_until=_return_date(user),
        blocks=frozenset(user.blocks.values_list("blocked", flat=True)),
        blocked_by=frozenset(user.blocked_by.values_list("user", flat=True)),
        classmates=_classmates_of(user),
        animal=user.animal,
    )


def _classmates_of(user: User) -> frozenset[int]:
    on_the_roll = User.objects.filter(pupil__school_class__pupils__user=user)
    return frozenset(on_the_roll.values_list("pk", flat=True) if user.is_guest else ())


def _occupant(seat: Seat, rating: NewRating | None) -> Occupant:
    return Occupant(
        seat.position,
        seat.user_id,
        seat.plain_name,
        seat.bot,
        seat.companion_of_id,
        seat.invited,
        seat.by_program,
        is_guest=bool(seat.user and seat.user.is_guest),
        links_reissued=seat.links_reissued,
        score=seat.score,
        rank=seat.rank,
        holiday_until=_return_date(seat.user),
        row=seat.pk,
        rating=rating if seat.user else None,
        is_private=bool(seat.user and _is_private(seat.user)),
        animal=seat.animal,
    )


def _return_date(user: User | None) -> str | None:
    return user.holiday_until.isoformat() if user and user.holiday_until else None


def _is_private(user: User) -> bool:
    return user.private_profile or not user.is_active

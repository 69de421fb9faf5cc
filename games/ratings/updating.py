"""Rating a finished match, and taking that back.

Both lock the game's ladder, always after the match and before any rating. So matches that end together are
rated one after the other, whoever plays in them.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby, starmap
from operator import attrgetter

import msgspec
from django.db import connection

from games.engine.values.effects import Ending, ResultAnnulled
from games.engine.values.match import MatchState, Status
from games.models import Ladder, RatingChange
from games.models.times import to_datetime
from games.ratings.skills import Skill, skills_after


class _Row(msgspec.Struct):
    """A `RatingChange` without the ORM, which would take most of the time of a long correction."""

    id: int
    match_id: str
    rating_id: int
    rank: int
    mu_before: float
    sigma_before: float
    mu: float
    sigma: float


def hear_of_ending(match: MatchState, ending: Ending) -> None:
    if not match.rated:
        return
    if isinstance(ending, ResultAnnulled):
        _take_back(match)
    elif ending.status is Status.FINISHED:
        _rate(match)


def _rate(match: MatchState) -> None:
    ladder, changes = _lock(match), []
    for seat in match.seats:
        assert seat.rank
        # Somebody who deleted their account in the middle of the match counts as a newcomer.
        known = ladder.ratings.filter(user=seat.user).first() if seat.user else None
        rating = known or ladder.ratings.create(user_id=seat.user)
        changes.append(
            RatingChange(
                rating=rating,
                match_id=match.id,
                position=seat.position,
                rank=seat.rank,
                made_at=to_datetime(match.credited_at),
                mu_before=rating.mu,
                sigma_before=rating.sigma,
            )
        )
    _work_out(changes)
    RatingChange.objects.bulk_create(changes)
    for change in changes:
        change.rating.mu, change.rating.sigma = change.mu, change.sigma
        change.rating.matches += 1
        change.rating.save(update_fields=["mu", "sigma", "matches"])


def _take_back(match: MatchState) -> None:
    """Leaves every rating, and every later match's changes, as if this match had never been played."""
    ladder = _lock(match)
    of_match = RatingChange.objects.filter(match=match.id)
    undone = list(of_match.select_related("rating"))
    skills = {change.rating_id: (change.mu_before, change.sigma_before) for change in undone}
    later = RatingChange.objects.filter(rating__ladder=ladder, pk__gt=max(change.pk for change in undone))
    rows = later.order_by("pk").values_list(*_Row.__struct_fields__).iterator()
    _store(_redo(starmap(_Row, rows), skills))
    for rating_id, (mu, sigma) in skills.items():
        ladder.ratings.filter(pk=rating_id).update(mu=mu, sigma=sigma)
    of_match.delete()
    for change in undone:
        change.rating.matches -= 1
        change.rating.save(update_fields=["matches"])
    ladder.ratings.filter(matches=0).delete()


def _lock(match: MatchState) -> Ladder:
    return Ladder.objects.select_for_update().get_or_create(game=match.game)[0]


def _redo(later: Iterable[_Row], skills: dict[int, tuple[float, float]]) -> list[_Row]:
    """`skills` has the ratings that differ from what is stored, and gains each that they go on to meet."""
    redone = []
    for _match_id, of_match in groupby(later, attrgetter("match_id")):
        changes = list(of_match)
        if affected := [change for change in changes if change.rating_id in skills]:
            for change in affected:
                change.mu_before, change.sigma_before = skills[change.rating_id]
            _work_out(changes)
            skills.update({change.rating_id: (change.mu, change.sigma) for change in changes})
            redone += changes
    return redone


def _store(rows: list[_Row]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE games_ratingchange SET mu_before = %s, sigma_before = %s, mu = %s, sigma = %s"
            " WHERE id = %s",
            [(row.mu_before, row.sigma_before, row.mu, row.sigma, row.id) for row in rows],
        )


def _work_out(changes: Sequence[RatingChange | _Row]) -> None:
    """Fills in the skills after one match, from those before it and the ranks."""
    before = [Skill(change.mu_before, change.sigma_before) for change in changes]
    rated = skills_after(before, [change.rank for change in changes])
    for change, after in zip(changes, rated, strict=True):
        change.mu, change.sigma = after

"""The figures of a leaderboard and of a profile, as one viewer may see them."""

from dataclasses import dataclass

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from accounts.models import User
from games.models import Rating, RatingChange
from games.models.rating import PROVISIONAL_MATCHES, points_of
from games.ratings.audience import people_for, results_for

RIVALS_SHOWN = 20
CHANGES_SHOWN = 50


@dataclass(frozen=True)
class HeadToHead:
    """How often somebody finished ahead of a rival, level with them, and behind."""

    rival: User
    ahead: int
    level: int
    behind: int


def leaders(viewer: User, game: str) -> QuerySet[Rating]:
    """The best first, and provisional ratings after all the others."""
    ratings = Rating.objects.filter(ladder=game, user__in=people_for(viewer)).select_related("user")
    return ratings.alias(provisional=Q(matches__lt=PROVISIONAL_MATCHES)).order_by("provisional", "-mu", "pk")


def places(ratings: QuerySet[Rating]) -> dict[int, int]:
    """The rank of each number of points on a leaderboard. Equal ratings share one."""
    found: dict[int, int] = {}
    settled = ratings.filter(matches__gte=PROVISIONAL_MATCHES).values_list("mu", flat=True)
    for place, mu in enumerate(settled, start=1):
        found.setdefault(points_of(mu), place)
    return found


def latest_changes(viewer: User, rating: Rating) -> list[RatingChange]:
    """The oldest first."""
    assert rating.user
    seen = results_for(viewer, rating.user).filter(match=OuterRef("match"))
    return list(rating.changes.filter(Exists(seen)).order_by("-pk")[:CHANGES_SHOWN])[::-1]


def head_to_head(viewer: User, person: User) -> list[HeadToHead]:
    """With the rivals whom they have met most, in any game."""
    meetings = results_for(viewer, person).annotate(
        rival=F("match__seats__user"), lead=F("match__seats__rank") - F("rank")
    )
    rivals = people_for(viewer).exclude(pk=person.pk)
    tallies = (
        meetings.filter(rival__in=rivals)
        .values("rival")
        .annotate(
            met=Count("pk"),
            ahead=Count("pk", filter=Q(lead__gt=0)),
            behind=Count("pk", filter=Q(lead__lt=0)),
        )
        .order_by("-met", "rival")
        .values_list("rival", "met", "ahead", "behind")[:RIVALS_SHOWN]
    )
    people = rivals.in_bulk([rival for rival, *_counts in tallies])
    return [
        HeadToHead(people[rival], ahead, met - ahead - behind, behind)
        for rival, met, ahead, behind in tallies
        if rival in people
    ]

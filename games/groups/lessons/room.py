"""Which tables a group has, and who is free to be dealt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import F, Max, Q, QuerySet
from django.db.models.functions import Coalesce

from games.groups.lessons import keeping
from games.models import Group, Match, Membership, Pace, Place, Pupil, Round, Seat, Status
from games.models.match import OVER
from games.models.moderation import Action


@dataclass(frozen=True)
class LessonTable:
    round: Round
    number: int
    match: Match
    is_rematch: bool = False


@dataclass(frozen=True)
class Room:
    group: Group

    @cached_property
    def lesson_tables(self) -> list[LessonTable]:
        """The tables of the lessons that are under way, each followed by its rematches."""
        places = Place.objects.filter(round__tournament__in=keeping.under_way().filter(group=self.group))
        places = places.select_related("round", "match__rematch").order_by(
            "round__begun_at", "round", "table"
        )
        tables = []
        for place in {place.match_id: place for place in places}.values():
            assert place.match
            assert place.table
            tables.append(LessonTable(place.round, place.table, place.match))
            tables += [LessonTable(place.round, place.table, one, True) for one in _rematches(place.match)]
        return tables

    @cached_property
    def other_matches(self) -> list[Match]:
        """The live tables that members are at outside a lesson, such as those of a tournament."""
        return list(self.group.live_matches().exclude(pk__in=[one.match.pk for one in self.lesson_tables]))

    @property
    def running(self) -> list[Match]:
        return [one.match for one in self.lesson_tables if one.match.status not in OVER] + self.other_matches

    @cached_property
    def busy(self) -> set[int]:
        """The users whom a deal leaves where they are.

        A table that somebody opened for themselves keeps nobody, and a rematch keeps nobody until it starts.
        """
        rematches = [one.match for one in self.lesson_tables if one.match.status != Status.OPEN]
        running = Match.objects.filter(pk__in=[match.pk for match in self.running])
        keeping_people = running.filter(Q(host=None) | Q(pk__in=[match.pk for match in rematches]))
        return {
            seat.user_id for seat in _in_play(Seat.objects.filter(match__in=keeping_people)) if seat.user_id
        }

    @cached_property
    def people(self) -> dict[str, Pupil | Membership]:
        """Those who can be dealt, by the value that stands for them in a form."""
        accounts = self.group.accounts().filter(user__is_active=True)
        pupils: dict[str, Pupil | Membership] = {str(pupil.pk): pupil for pupil in self.group.roll()}
        return pupils | {f"m{member.pk}": member for member in accounts}

    @property
    def ticked(self) -> list[str]:
        """The keys of the people whom the next deal takes, unless the organiser says otherwise."""
        return [
            key
            for key, person in self.people.items()
            if (person.is_present or person.user_id in self._accounts_playing_on)
            and person.user_id not in self.busy
        ]

    @cached_property
    def _accounts_playing_on(self) -> set[int | None]:
        """An account says that it is here only on the group's page, so its last match counts too."""
        if not self.lesson_tables:
            return set()
        last_deal = self.lesson_tables[-1].round.begun_at
        seats = Seat.objects.filter(match__in=[one.match for one in self.lesson_tables], user__is_guest=False)
        return {seat.user_id for seat in _in_play(seats.filter(match__ended_at__gte=last_deal))}


def table_awaiting(user_id: int) -> str | None:
    """The live table to which the user was last dealt, paired or handed a seat, while they play there."""
    handed = Q(match__deeds__action=Action.HAND_OVER)
    seats = Seat.objects.filter(user=user_id, match__in=Match.objects.not_over().filter(pace=Pace.LIVE))
    seats = seats.annotate(handed_at=Max("match__deeds__done_at", filter=handed))
    seats = seats.filter(Q(match__in=Place.objects.values("match")) | Q(handed_at__isnull=False))
    newest_first = seats.order_by(Coalesce("handed_at", "match__created_at").desc())
    return next((seat.match_id for seat in _in_play(newest_first)), None)


def _in_play(seats: QuerySet[Seat]) -> Sequence[Seat]:
    """Somebody who resigned or was removed keeps their row until the match is over."""
    taken = seats.filter(invited=False).annotate(forfeits=F("match__progress__forfeits"))
    return [seat for seat in taken if seat.position not in (seat.forfeits or ())]


def _rematches(match: Match) -> Iterator[Match]:
    """One that was called off before it began leaves nothing to show."""
    while match.rematch:
        match = match.rematch
        if match.steps or match.status not in OVER:
            yield match

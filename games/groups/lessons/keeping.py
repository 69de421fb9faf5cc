"""When a lesson begins, and when it is over."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Max
from django.utils import timezone

from accounts.models import User
from games.engine.values.effects import Ending
from games.engine.values.match import MatchState
from games.models import Entry, Group, Match, Place, Round, Tournament
from games.models.tournaments import TournamentQuerySet

# A deal that comes later than this after the last one begins a new lesson.
LONGEST_GAP = timedelta(hours=2)
MOST_ROUNDS = 30


def under_way() -> TournamentQuerySet:
    return Tournament.objects.not_over().filter(format=Tournament.Format.LESSON).order_by("created_at")


def _open_to_deals() -> TournamentQuerySet:
    lessons = under_way().annotate(last_deal=Max("rounds__begun_at"), deals=Count("rounds"))
    return lessons.filter(last_deal__gt=timezone.now() - LONGEST_GAP, deals__lt=MOST_ROUNDS)


def lesson_for_deal(group: Group, organiser: User) -> Tournament:
    """The caller has locked the group."""
    if lesson := _open_to_deals().filter(group=group).last():
        return lesson
    finish(group)
    return group.tournaments.create(
        organiser=organiser,
        format=Tournament.Format.LESSON,
        status=Tournament.Status.PLAYING,
        starts_rounds=False,
    )


@transaction.atomic
def finish(group: Group) -> None:
    """Finishes the group's lessons, except one at whose tables somebody is still playing."""
    Group.objects.select_for_update(no_key=True).get(pk=group.pk)
    for lesson in under_way().filter(group=group):
        matches = Match.objects.filter(places__round__tournament=lesson)
        if not matches.not_over().exists():
            lesson.status = Tournament.Status.FINISHED
            lesson.ended_at = matches.aggregate(last=Max("ended_at"))["last"] or timezone.now()
            lesson.save(update_fields=["status", "ended_at"])
            # If a round's last two matches end at the same instant, neither sees the other's end.
            lesson.rounds.filter(ended_at=None).update(ended_at=lesson.ended_at)


def finish_old_lessons() -> None:
    waiting = Group.objects.filter(pk__in=under_way().values("group"))
    for group in waiting.exclude(pk__in=_open_to_deals().values("group")):
        finish(group)


def hear_of_ending(match: MatchState, ending: Ending) -> None:
    if place := Place.objects.filter(match=match.id, round__tournament__in=under_way()).first():
        _place_latecomers(match, place)
        if not Match.objects.not_over().filter(places__round=place.round_id).exists():
            Round.objects.filter(pk=place.round_id, ended_at=None).update(ended_at=timezone.now())


def _place_latecomers(match: MatchState, beside: Place) -> None:
    """A member who was handed a seat gets its points, unless they had a table of their own in that round."""
    lesson, positions = (
        beside.round.tournament,
        {seat.user: seat.position for seat in match.seats if seat.user},
    )
    assert lesson.group
    unplaced = lesson.group.members().filter(pk__in=positions).exclude(entries__places__round=beside.round_id)
    for user in unplaced:
        entry, _is_new = Entry.objects.get_or_create(tournament=lesson, user=user)
        seat = {"table": beside.table, "position": positions[user.pk], "match_id": match.id}
        Place.objects.get_or_create(round=beside.round, entry=entry, defaults=seat)

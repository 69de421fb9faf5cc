"""Clearing away the guests whom nobody will miss."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Match, Report, Seat, Tournament
from games.players import withdrawing

KEPT_WITH_NO_MATCH, KEPT_AFTER_A_MATCH = timedelta(days=7), timedelta(days=90)


def unused() -> QuerySet[User]:
    now = timezone.now()
    lately = Q(steps__gt=0, touched_at__gt=now - KEPT_AFTER_A_MATCH)
    in_use = Match.objects.not_over() | Match.objects.filter(lately)
    return (
        User.objects.filter(is_guest=True, pupil=None, date_joined__lt=now - KEPT_WITH_NO_MATCH)
        .exclude(last_login__gt=now - KEPT_WITH_NO_MATCH)
        .exclude(pk__in=Seat.objects.filter(match__in=in_use, user__isnull=False).values("user"))
        .exclude(entries__tournament__in=Tournament.objects.not_over())
        .exclude(puzzle_tries__asked_at__gt=now - KEPT_AFTER_A_MATCH)
        # A link that was sent by mail keeps working.
        .exclude(emailaddress__verified=True)
        # Their chat lines would go with them.
        .exclude(pk__in=Report.objects.filter(closed_at=None, person__isnull=False).values("person"))
    )


def clear_away() -> None:
    for user_id in list(unused().values_list("pk", flat=True)):
        # Asked again, since a round can be slow and they may have sat down meanwhile.
        if unused().filter(pk=user_id).exists():
            withdrawing.erase(user_id)

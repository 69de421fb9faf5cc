"""Leaving, changing the date of return, and coming back."""

from datetime import date, datetime, time, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import limits
from accounts.acting import acting, hold
from accounts.models import User
from accounts.refusals import Invalid
from games.engine.commands.upkeep import Refresh
from games.models import Holiday, Match, Notice
from games.models.holiday import days_left
from games.play.stuck import change_even_if_stuck


def today_for(user: User) -> date:
    return timezone.localdate(timezone=user.zone)


def latest_return(user: User) -> date:
    return (user.holiday_until or today_for(user)) + timedelta(days=days_left(user))


def go(user_id: int, until: date) -> User:
    """The clocks run again when that day begins, in the user's time zone."""
    with acting(user_id):
        _end_if_due(user := User.objects.get(pk=user_id))
        _check_date(user, until)
        limits.HOLIDAYS.spend(user_id)
        holiday = _current(user) or Holiday(user=user, began_at=timezone.now(), cost=timedelta())
        holiday.cost += until - (user.holiday_until or today_for(user))
        holiday.ends_at = datetime.combine(until, time(), user.zone)
        holiday.save()
        user.notices.filter(kind=Notice.Kind.WELCOME).delete()
        _tell_matches(user, until)
    return user


def come_back(user_id: int) -> User:
    """The days that were not used go back to the allowance. It does nothing to somebody who is here."""
    with acting(user_id):
        if holiday := _current(user := User.objects.get(pk=user_id)):
            _end(user, holiday)
    return user


def end_those_due() -> None:
    due = Holiday.objects.filter(is_over=False, ends_at__lte=timezone.now())
    for user_id in due.values_list("user", flat=True):
        with transaction.atomic():
            hold([user_id])
            if user := User.objects.filter(pk=user_id).first():
                _end_if_due(user)


def _check_date(user: User, until: date) -> None:
    if until <= today_for(user):
        raise Invalid("wrong_date", _("Choose a day after today."), "until")
    if until > latest_return(user):
        left = days_left(user)
        message = ngettext(
            "You have %(count)d day of holiday left.", "You have %(count)d days of holiday left.", left
        )
        too_late = _("That date is too late.")
        raise Invalid("too_many_days", f"{too_late} {message % {'count': left}}", "until")


def _current(user: User) -> Holiday | None:
    return user.holidays.filter(is_over=False).first()


def _end_if_due(user: User) -> None:
    if (holiday := _current(user)) and holiday.ends_at <= timezone.now():
        _end(user, holiday)


def _end(user: User, holiday: Holiday) -> None:
    if (now := timezone.now()) < holiday.ends_at:
        holiday.ends_at, holiday.cost = now, min(holiday.cost, abs(now - holiday.began_at))
    holiday.is_over = True
    holiday.save()
    Notice.written(now, user=user, kind=Notice.Kind.WELCOME).save()
    _tell_matches(user, None)


def _tell_matches(user: User, until: date | None) -> None:
    user.holiday_until = until
    user.save(update_fields=["holiday_until"])
    # Live matches hear of it too, since they may go on by correspondence.
    for match_id in Match.objects.of(user.pk).not_over().order_by("pk").values_list("pk", flat=True):
        change_even_if_stuck(match_id, Refresh())

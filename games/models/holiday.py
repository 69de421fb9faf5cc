"""The holidays that players have taken, from which their allowance is worked out."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models import Site, User

DAY = timedelta(days=1)
TWELVE_MONTHS = 365 * DAY


class Holiday(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="holidays")
    began_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    # This much is taken from the allowance: whole days, unless the player came back early.
    cost = models.DurationField()
    is_over = models.BooleanField(default=False)  # The player's clocks run again.

    class Meta:
        indexes = [
            models.Index(fields=["ends_at"], condition=models.Q(is_over=False), name="holidays_going_on")
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["user"], condition=models.Q(is_over=False), name="one_holiday_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"holiday of user {self.user_id} until {self.ends_at}"


def days_left(user: User) -> int:
    """Parts of days add up, so that many short holidays are not free."""
    since = timezone.now() - TWELVE_MONTHS
    lately = user.holidays.filter(ends_at__gt=since)
    used = sum((min(holiday.cost, holiday.ends_at - since) for holiday in lately), timedelta())
    return max(0, Site.current().holiday_days - used // DAY)

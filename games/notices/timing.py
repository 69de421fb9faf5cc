"""When a player wants their notices: a digest at their hour, and nothing in their quiet hours."""

from datetime import UTC, datetime, time, timedelta

from accounts.preferences import Preferences
from games.notices.pending import PendingNotice

# A warning is of no use with less time left than this.
TIME_TO_ACT = timedelta(minutes=15)


def moment_for(pending: PendingNotice, reader: Preferences, now: datetime, is_digest: bool) -> datetime:
    deadline, lead = pending.sight.your_deadline, pending.notice.lead
    wanted = max(pending.ripe_at, deadline - lead) if deadline and lead else pending.ripe_at
    if is_digest:
        return moment_without_deadline(reader, wanted, now, is_digest)
    if not (quiet := _quiet_hours_around(max(wanted, now), reader)):
        return wanted
    begins, ends = quiet
    if not (deadline and lead) or ends + TIME_TO_ACT <= deadline:
        return ends
    # The deadline falls in the night: warn before it, and wake the player only if that is too late.
    return max(begins - TIME_TO_ACT, pending.ripe_at) if pending.ripe_at < begins else wanted


def moment_without_deadline(
    reader: Preferences, wanted: datetime, now: datetime, is_digest: bool
) -> datetime:
    if is_digest:
        wanted = _next(reader.digest_hour, wanted, reader)
    return end_of_quiet_hours(reader, max(wanted, now))


def end_of_quiet_hours(reader: Preferences, now: datetime) -> datetime:
    quiet = _quiet_hours_around(now, reader)
    return quiet[1] if quiet else now


def _quiet_hours_around(moment: datetime, reader: Preferences) -> tuple[datetime, datetime] | None:
    if reader.quiet_from is None or reader.quiet_until is None:
        return None
    begins = max(start for start in _days_at(reader.quiet_from, moment, reader) if start <= moment)
    ends = _next(reader.quiet_until, begins, reader)
    return (begins, ends) if moment < ends else None


def _next(hour: int, moment: datetime, reader: Preferences) -> datetime:
    return min(later for later in _days_at(hour, moment, reader) if later >= moment)


def _days_at(hour: int, moment: datetime, reader: Preferences) -> list[datetime]:
    """Gives that local hour on the day before, the day and the day after, as a day is not always 24 hours."""
    today = moment.astimezone(reader.zone).date()
    days = (today + timedelta(days=offset) for offset in (-1, 0, 1))
    return [datetime.combine(day, time(hour), reader.zone).astimezone(UTC) for day in days]

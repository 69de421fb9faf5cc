"""Time during which the site was down is given back."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.engine.values.match import MatchState
from games.models import Heartbeat, Outage
from games.models.heartbeat import LONGEST_SILENCE
from games.models.times import now_ms, to_datetime, to_ms


@transaction.atomic
def note_web_running() -> Heartbeat:
    """Ends the outage, if the last sign of life was too long ago."""
    heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(
        part=Heartbeat.WEB, defaults={"at": timezone.now()}
    )
    # The clock is read once, since a suspension between two readings would go unnoticed.
    now = timezone.now()
    if heartbeat.had_stopped_by(now):
        Outage.objects.create(began=heartbeat.at, ended=now)
        heartbeat.last_outage_ended = now
    heartbeat.at = now
    heartbeat.save()
    return heartbeat


class OwnHeartbeat:
    """The last heartbeat that this process wrote. While it is fresh, no outage can have ended since."""

    # This is half of the silence, so that it holds even if the clocks of two machines differ a little.
    FRESH_FOR = LONGEST_SILENCE / 2

    def __init__(self) -> None:
        self._last: Heartbeat | None = None

    def beat(self) -> None:
        self._last = note_web_running()

    def if_fresh(self, now: datetime) -> Heartbeat | None:
        heartbeat = self._last
        return heartbeat if heartbeat and abs(now - heartbeat.at) < self.FRESH_FOR else None


own_heartbeat = OwnHeartbeat()


def site_is_down() -> bool:
    now = timezone.now()
    heartbeat = own_heartbeat.if_fresh(now) or Heartbeat.of_web()
    return heartbeat is not None and heartbeat.had_stopped_by(now)


def known_up_until() -> int | None:
    """To a separate worker, the first seconds of an outage look like the wait for a heartbeat.

    This is None in a process that serves the web itself, and so knows that the site is up.
    """
    if own_heartbeat.if_fresh(timezone.now()):
        return None
    heartbeat = Heartbeat.of_web()
    return to_ms(heartbeat.at) if heartbeat else None


def last_outage_ended(now: datetime) -> datetime | None:
    """The caller is using the site at that moment, which ends any outage that is under way."""
    heartbeat = own_heartbeat.if_fresh(now) or Heartbeat.of_web()
    if heartbeat and heartbeat.had_stopped_by(now):
        heartbeat = note_web_running()
    return heartbeat.last_outage_ended if heartbeat else None


def read_clock(match: MatchState, not_before: int) -> tuple[int, int | None]:
    """The time now, and for how long the site has been down since the match was last credited."""
    # The clock is read before the heartbeat, so that a suspension in between counts as an outage.
    now = max(now_ms(), not_before)
    ended, credited = last_outage_ended(to_datetime(now)), to_datetime(match.credited_at)
    if ended:
        # Another machine's clock may be ahead, and an outage must not be given back twice.
        now = max(now, to_ms(ended) + 1)
    if ended is None or ended <= credited:
        return now, None
    missed = Outage.objects.filter(ended__gt=credited)
    lost = sum((outage.ended - max(outage.began, credited) for outage in missed), timedelta())
    return now, lost // timedelta(milliseconds=1)

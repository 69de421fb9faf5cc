"""Time during which the site was down is given back, and so is a jump of the server's clock."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.engine.values.match import MatchState
from games.models import Heartbeat, Notice, Outage
from games.models.heartbeat import LONGEST_SILENCE
from games.models.times import now_ms, to_datetime, to_ms

_MILLISECOND = timedelta(milliseconds=1)


@transaction.atomic
def note_web_running() -> Heartbeat:
    """Ends the outage, if the last sign of life was too long ago."""
    heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(
        part=Heartbeat.WEB, defaults={"at": timezone.now()}
    )
    # The clock is read once, since a suspension between two readings would go unnoticed.
    now = timezone.now()
    if heartbeat.had_stopped_by(now):
        outage = Outage.objects.create(began=heartbeat.at, ended=now)
        heartbeat.last_outage_ended = now
        if outage.is_setback:
            heartbeat.last_setback = outage.pk
            _set_back_notices(by=outage.began - outage.ended)
    heartbeat.at = now
    heartbeat.save()
    return heartbeat


def _set_back_notices(by: timedelta) -> None:
    Notice.objects.update(**{time: F(time) - by for time in ("created_at", "due_at", "claimed_until")})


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


def current_heartbeat(now: datetime) -> Heartbeat | None:
    """The caller is using the site at that moment, which ends any outage that is under way."""
    return own_heartbeat.if_fresh(now) or _stored_heartbeat(now)


def _stored_heartbeat(now: datetime) -> Heartbeat | None:
    heartbeat = Heartbeat.of_web()
    return note_web_running() if heartbeat and heartbeat.had_stopped_by(now) else heartbeat


def last_outage_ended(now: datetime) -> datetime | None:
    heartbeat = current_heartbeat(now)
    return heartbeat.last_outage_ended if heartbeat else None


def last_setback() -> int:
    heartbeat = current_heartbeat(timezone.now())
    return heartbeat.last_setback if heartbeat else 0


class ClockReading(NamedTuple):
    now: int
    last_setback: int = 0
    outage: int | None = None  # how long the site has been down since the match was last credited
    set_back: int = 0  # how far the clock has been set back since then


def read_clock(match: MatchState, not_before: int) -> ClockReading:
    # The clock is read before the heartbeat, so that a suspension in between counts as an outage.
    now = max(now_ms(), not_before)
    moment, credited = to_datetime(now), to_datetime(match.credited_at)
    heartbeat = own_heartbeat.if_fresh(moment)
    # If the clock jumps and is put right between two beats, the match may know more than this process.
    if not heartbeat or match.last_setback > heartbeat.last_setback or credited - moment > LONGEST_SILENCE:
        heartbeat = _stored_heartbeat(moment)
    if heartbeat is None or (ended := heartbeat.last_outage_ended) is None:
        return ClockReading(now)
    if heartbeat.had_stopped_by(moment):
        # The clock has jumped since it was read.
        now = to_ms(heartbeat.at)
    # Another machine's clock may be ahead, and an outage must not be given back twice.
    now = max(now, to_ms(ended) + 1)
    if match.last_setback == heartbeat.last_setback and ended <= credited:
        return ClockReading(now, heartbeat.last_setback)
    return ClockReading(now, heartbeat.last_setback, *_missed(match, heartbeat))


def _missed(match: MatchState, heartbeat: Heartbeat) -> tuple[int, int]:
    """Adds up the outages that the match has not been given back, and then the setbacks among them."""
    credited, lost, set_back = to_datetime(match.credited_at), timedelta(), timedelta()
    outages = Outage.objects.filter(pk__gt=match.last_setback).order_by("pk")
    if match.last_setback == heartbeat.last_setback:
        outages = outages.filter(ended__gt=credited)
    for outage in outages:
        if outage.is_setback:
            if outage.pk > heartbeat.last_setback:
                # This one came after the clock was read, and is left for the next reading.
                break
            set_back += outage.began - outage.ended
        if outage.is_setback or outage.ended > credited:
            lost += outage.ended - max(outage.began, credited)
            credited = outage.ended
    return lost // _MILLISECOND, set_back // _MILLISECOND

"""Time during which the site was down is given back."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Heartbeat, Move, Outage
from games.models.events import TimeGivenBack
from games.models.heartbeat import LONGEST_SILENCE
from games.models.match import OVER
from games.models.times import to_ms
from games.play.referee import Referee
from games.rules.game import Actor


@transaction.atomic
def note_web_running() -> Heartbeat:
    """Ends the outage, if the last sign of life was too long ago."""
    heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(
        part=Heartbeat.WEB, defaults={"at": timezone.now()}
    )
    # One reading of the clock: a suspension between two would go unnoticed.
    now = timezone.now()
    if heartbeat.had_stopped_by(now):
        Outage.objects.create(began=heartbeat.at, ended=now)
        heartbeat.last_outage_ended = now
    heartbeat.at = now
    heartbeat.save()
    return heartbeat


class OwnHeartbeat:
    """The last one that this process wrote. While it is fresh, no outage can have ended since."""

    # Half, so that it holds even if the clocks of two machines differ a little.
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
    """For a worker, to which the first seconds of an outage look like the wait for a heartbeat.

    None in a process that serves the web itself, and so knows that the site is up.
    """
    if own_heartbeat.if_fresh(timezone.now()):
        return None
    heartbeat = Heartbeat.of_web()
    return to_ms(heartbeat.at) if heartbeat else None


def last_outage_ended(now: datetime) -> datetime | None:
    """For somebody who is using the site at that moment, which shows that it is up."""
    heartbeat = own_heartbeat.if_fresh(now) or Heartbeat.of_web()
    if heartbeat and heartbeat.had_stopped_by(now):
        heartbeat = note_web_running()
    return heartbeat.last_outage_ended if heartbeat else None


def give_back(referee: Referee, last_ended: datetime | None) -> None:
    match = referee.match
    if last_ended is None or last_ended <= match.credited_at or match.status in OVER:
        return
    missed = Outage.objects.filter(ended__gt=match.credited_at)
    lost = sum((outage.ended - max(outage.began, match.credited_at) for outage in missed), timedelta())
    match.touched_at += lost
    referee.changed = True
    if not referee.is_playing:
        return
    match.epoch += lost // timedelta(milliseconds=1)
    referee.arrived = referee.now
    if any(standing.deadline is not None for standing in referee.progress.standings):
        referee.announce(TimeGivenBack(int(lost.total_seconds())))
    if step := referee.rules.interrupt(referee.state):
        referee.record(Move.Kind.INTERRUPT, step, Actor.TIMER)

from celery import shared_task

from games import schedule
from games.play import sweep as timers


@shared_task(name=schedule.WAKE)
def wake(match_id: str) -> None:
    timers.wake(match_id)


@shared_task(name=schedule.SWEEP)
def sweep() -> None:
    timers.note_timers_running()
    timers.sweep()

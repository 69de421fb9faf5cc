from contextlib import suppress

from celery import shared_task
from django.core.management import call_command

from accounts.models import User
from games import schedule
from games.groups.lessons import keeping
from games.guests import clearing
from games.holidays import booking
from games.invitations import sending
from games.notices import outbox
from games.notices.push import dispatch
from games.play import searches
from games.play import timers as timers
from games.play.child import ChildGone
from games.puzzles import solvers
from games.reviews import working_out
from games.tournaments import running


@shared_task(name=schedule.WAKE)
def wake(match_id: str) -> None:
    timers.wake(match_id)


@shared_task(name=schedule.SWEEP)
def sweep() -> None:
    timers.note_timers_running()
    timers.sweep()
    User.objects.end_suspensions()


@shared_task(name=schedule.SEARCH)
def search(match_id: str, seat: int, level: str) -> None:
    # The match asks again, and says so in the log if it has to do without.
    with suppress(ChildGone):
        searches.search(match_id, seat, level)


@shared_task(name=schedule.HINT)
def hint(match_id: str, seat: int) -> None:
    # The player can ask again.
    with suppress(ChildGone):
        searches.search_for_hint(match_id, seat)


@shared_task(name=schedule.REVIEW)
def review(review_id: int, slices_done: int) -> None:
    working_out.work(review_id, slices_done)


@shared_task(name=schedule.RESUME_REVIEWS)
def resume_reviews() -> None:
    working_out.resume()


@shared_task(name=schedule.RUN_TOURNAMENTS)
def run_tournaments() -> None:
    running.sweep()


@shared_task(name=schedule.END_HOLIDAYS)
def end_holidays() -> None:
    booking.end_those_due()


@shared_task(name=schedule.SEND_MAIL)
def send_mail() -> None:
    outbox.send_due()
    sending.send_due()


@shared_task(name=schedule.SEND_PUSH)
def send_push() -> None:
    dispatch.start_due()


@shared_task(name=schedule.TIDY)
def tidy() -> None:
    call_command("clearsessions")
    clearing.clear_away()
    sending.forget_old()
    solvers.forget_old_visitors()
    keeping.finish_old_lessons()

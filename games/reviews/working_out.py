"""Working out reviews. They share the bots' queue, so the whole site has one small slice in it at a time.

Each slice is saved, and then queues the next behind whatever searches have come meanwhile.
A lost, late or doubled task does no harm.
"""

import logging
from datetime import timedelta
from typing import Any

import msgspec
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits
from accounts.refusals import Forbidden
from games.bots import hindsight, reactions
from games.bots.hindsight import Weighing
from games.models import Review
from games.models.past import Past
from games.models.review import Finding
from games.play.child import ChildGone, child
from games.play.reading import read
from games.schedule import QUEUE_BOTS, REVIEW, enqueue

LOST_AFTER = timedelta(seconds=15)
# Without this limit, one review that always hangs would hold up all the others.
MOST_RESTARTS = 5

logger = logging.getLogger(__name__)


class Draft(msgspec.Struct):
    decisions: list[int]  # steps
    weighings: dict[int, Weighing]


def require_own_seat(past: Past, user_id: int, seat: int) -> None:
    if seat not in past.snapshot.screen_of(user_id):
        raise Forbidden("not_your_seat", _("A review is only for whoever played in that seat."))


def ask(past: Past, user_id: int, seat: int) -> None:
    """Asking again changes nothing, unless the review failed."""
    require_own_seat(past, user_id, seat)
    existing = Review.objects.filter(match=past.snapshot.id, seat=seat)
    if existing.exclude(stage=Review.Stage.FAILED).exists():
        return
    limits.WAITING_REVIEWS.check(Review.objects.waiting().filter(user=user_id).count())
    limits.REVIEWS.spend(user_id)
    existing.filter(stage=Review.Stage.FAILED).delete()
    review, is_new = Review.objects.get_or_create(match_id=past.snapshot.id, seat=seat, user_id=user_id)
    if is_new and review == Review.objects.waiting().first():
        _queue_next_slice()


def work(review_id: int, slices_done: int) -> None:
    unchanged = Review.objects.waiting().filter(pk=review_id, slices_done=slices_done)
    if not (review := unchanged.first()):
        return
    try:
        changes = _slice_of(review)
    except ChildGone:
        return
    except Exception:
        logger.exception("The %s failed.", review)
        changes = {"stage": Review.Stage.FAILED}
    # Of two tasks for one slice, only one goes on.
    if unchanged.update(slices_done=slices_done + 1, touched_at=timezone.now(), restarts=0, **changes):
        _queue_next_slice()


def resume() -> None:
    """Takes up the first waiting review again after a restart, or when its task was lost."""
    review = Review.objects.waiting().first()
    if not review or abs(timezone.now() - review.touched_at) < LOST_AFTER:
        return
    unchanged = Review.objects.waiting().filter(pk=review.pk, touched_at=review.touched_at)
    if review.restarts >= MOST_RESTARTS:
        logger.error("The %s is given up, as it makes no progress.", review)
        unchanged.update(stage=Review.Stage.FAILED)
    else:
        unchanged.update(restarts=F("restarts") + 1, touched_at=timezone.now())
    _queue_next_slice()


def _queue_next_slice() -> None:
    if first := Review.objects.waiting().values_list("pk", "slices_done").first():
        enqueue(REVIEW, *first, queue=QUEUE_BOTS)


def _slice_of(review: Review) -> dict[str, Any]:
    """Works out one slice of a review, and gives the fields that it changes."""
    past, seat = Past(read(review.match_id)), review.seat
    rules = past.rules
    if rules.simultaneous:
        moves = [
            (step, past.view_after(step - 1, seat), move, past.view_after(step, seat))
            for step, move in past.own_moves(seat).items()
        ]
        return _ready(tallies=child.run(reactions.tallies, rules.key, moves))
    draft = msgspec.convert(review.draft, Draft, str_keys=True) if review.draft else _first_draft(past, seat)
    played = past.own_moves(seat)
    if steps := hindsight.to_weigh(draft.decisions, draft.weighings):
        step, view = steps[0], past.view_after(steps[0] - 1, seat)
        so_far = draft.weighings.get(step)
        draft.weighings[step] = child.run(hindsight.weigh, rules.key, view, played[step], step, so_far)
        slices = hindsight.most_appraisals(len(draft.decisions))
        return {"draft": msgspec.to_builtins(draft, str_keys=True), "slices": max(1, slices)}
    findings = [
        Finding(found.step, msgspec.to_builtins(played[found.step]), found.better, found.cost, found.margin)
        for found in hindsight.costliest(draft.weighings)
    ]
    return _ready(decisions=len(draft.decisions), findings=findings)


def _first_draft(past: Past, seat: int) -> Draft:
    def had_a_choice(step: int) -> bool:
        return len(past.rules.legal_moves(past.view_after(step - 1, seat))) > 1

    return Draft(list(filter(had_a_choice, past.own_moves(seat))), {})


def _ready(**result: object) -> dict[str, Any]:
    return {"stage": Review.Stage.READY, "draft": {}, "result": msgspec.to_builtins(result)}

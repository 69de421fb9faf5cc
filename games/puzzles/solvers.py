"""Whose tries are whose. A visitor's hang on their session, and become the account's when they log in."""

from datetime import timedelta
from secrets import token_hex
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from games.models import PuzzleTry
from games.models.puzzles import PuzzleTryQuerySet

_KEY = "puzzle_visitor"
VISITORS_KEPT = timedelta(days=90)


def tries_of(request: HttpRequest) -> PuzzleTryQuerySet:
    if request.user.is_authenticated:
        return PuzzleTry.objects.filter(user=request.user.pk)
    key = request.session.get(_KEY)
    return PuzzleTry.objects.filter(user=None, visitor=key) if key else PuzzleTry.objects.none()


def owner_of(request: HttpRequest) -> dict[str, Any]:
    """The fields that make a new try theirs."""
    if request.user.is_authenticated:
        return {"user_id": request.user.pk}
    return {"user_id": None, "visitor": request.session.setdefault(_KEY, token_hex(16))}


def keep_after_login(request: HttpRequest | None, user: User, **kwargs: Any) -> None:
    """Where the account has tried the same puzzle, its own try stands."""
    if not (key := request and request.session.pop(_KEY, None)):
        return
    with transaction.atomic():
        visitors = PuzzleTry.objects.filter(user=None, visitor=key)
        for game in set(visitors.values_list("game", flat=True)):
            visitors.filter(game=game, name__in=user.puzzle_tries.filter(game=game).values("name")).delete()
        visitors.update(user=user, visitor="")


def forget_old_visitors() -> None:
    visitors = PuzzleTry.objects.filter(user=None)
    last_seen = visitors.values("visitor").annotate(last=Max("asked_at"))
    gone = last_seen.filter(last__lt=timezone.now() - VISITORS_KEPT).values("visitor")
    visitors.filter(visitor__in=gone).delete()

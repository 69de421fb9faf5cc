"""Subscribing through the JSON API."""

from django.http import HttpResponse
from ninja import Router

from games.notices.push.subscribing import Subscription, subscribe
from games.players.me import Me, shown
from games.web.api import Request, answer, answers

router = Router()


@router.post("/me/push", response=answers(Me))
def push(request: Request, subscription: Subscription) -> HttpResponse:
    """Sends the caller's notices to this subscription too, until its service says that it is gone."""
    subscribe(request.auth, subscription)
    return answer(shown(request.auth))

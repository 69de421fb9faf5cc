"""The part of the home page that keeps itself current: the reader's own matches."""

from hashlib import sha256
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.chat.unread import unread_counts
from games.guests.lent_seats import lent_matches
from games.home.cards import card_of
from games.home.motto import motto
from games.models import Match
from games.models.times import MINUTE, now_ms
from games.play.reading import current_matches, sights
from games.web.views import Request, for_players

PAST_MATCHES_SHOWN = 5


def inbox_of(request: HttpRequest) -> dict[str, Any]:
    """Its queries are the same for one match and for a hundred."""
    context: dict[str, Any] = {"motto": motto()}
    mine, unread = lent_matches(request), {}
    if user_id := request.user.pk:
        # The stamp is taken first, so that a change in between is fetched again rather than missed.
        context["stamp"] = _stamp(user_id)
        own = current_matches(user_id)
        past = sights(Match.objects.played_by(user_id)[:PAST_MATCHES_SHOWN], user_id)
        unread = unread_counts(user_id, [sight.id for sight in (*own, *past)])
        # The tab's title would otherwise read every match a second time.
        context |= {"waiting": [sight.id for sight in own if sight.needs_you], "past": past, "said": unread}
        mine = sorted([*mine, *own], key=lambda sight: not sight.needs_you)
    now = now_ms()
    cards = [card_of(sight, unread.get(sight.id, 0), now) for sight in mine]
    return context | {
        "mine": cards,
        "playing": [card for card in cards if not card.sight.have_forfeited],
        "left": [card for card in cards if card.sight.have_forfeited],
    }


@for_players
def news(request: Request) -> HttpResponse:
    if request.GET.get("stamp") == _stamp(request.user.pk):
        return HttpResponse(status=204)
    return render(request, "home/news.html", inbox_of(request))


def _stamp(user_id: int) -> str:
    """It changes with the matches, with their unread chat, and each minute for the time left.

    It takes a match's public version, since its revision would count the steps of a sealed race.
    """
    matches = Match.objects.current_for(user_id).order_by("pk")
    versions = list(matches.values_list("pk", "status", "epoch", "progress__version"))
    unread = unread_counts(user_id, [pk for pk, *_rest in versions])
    return sha256(repr((versions, unread, now_ms() // (1000 * MINUTE))).encode()).hexdigest()[:16]

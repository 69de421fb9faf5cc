"""A moderator's messages, which show on every page until they are read."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.functional import SimpleLazyObject
from django.utils.http import url_has_allowed_host_and_scheme

from games.display.moderation import message_text
from games.models import Message
from games.models.match import OVER
from games.models.moderation import Action
from games.web.views import Request, for_players, number_in

SHOWN_AT_ONCE = 3


def unread_in_context(request: HttpRequest) -> dict[str, Any]:
    def unread() -> list[tuple[Message, str]]:
        user_id = request.user.pk if hasattr(request, "user") else None
        messages = _newest_for(user_id) if user_id else ()
        return [(message, message_text(message)) for message in messages]

    return {"unread": SimpleLazyObject(unread)}


def _newest_for(user_id: int) -> QuerySet[Message]:
    """Word of a pause is out of date once its match is over."""
    paused = Q(deed__action=Action.PAUSE, deed__match__status__in=OVER, to_reporter=False)
    unread = Message.objects.filter(user=user_id).exclude(paused)
    return unread.select_related("deed").order_by("-pk")[:SHOWN_AT_ONCE]


@for_players
def messages(request: Request) -> HttpResponse:
    if request.method == "POST":
        request.user.unread.filter(pk=number_in(request, "read")).delete()
    if request.htmx:
        # A page that polls asks often, and a screen reader would read out each new copy.
        unread = unread_in_context(request)["unread"]
        if request.GET.get("shown") == "".join(f"{message.pk}." for message, _text in unread):
            return HttpResponse(status=204)
        return render(request, "moderation/unread.html")
    back = request.POST.get("back", "")
    return redirect(back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else "home")

"""Inviting somebody by name."""

from django import forms
from django.db.models import Max
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.refusals import Conflict, Invalid, TooMany
from accounts.views.guests import not_for_guests
from games.models import Block, Match, Status
from games.play.reading import look
from games.tables import seating
from games.web.views import Request, for_players, refused

RECENT_MATCHES, RIVALS_SHOWN = 50, 8


class InviteForm(forms.Form):
    name = forms.CharField(label=_("Their name on this site"), max_length=100)


@not_for_guests
@for_players
def invite(request: Request, match_id: str) -> HttpResponse:
    sight = look(match_id, request.user.pk)
    form = InviteForm(request.POST if request.method == "POST" else None)
    limit = None
    if form.is_valid():
        try:
            seating.invite(match_id, request.user.pk, form.cleaned_data["name"])
            return redirect("table", match_id)
        except (Conflict, Invalid) as refusal:
            form.add_error("name", refusal.message)
        except TooMany as refusal:
            form.add_error("name", refusal.message)
            limit = refusal
    elif sight.status != Status.OPEN or not (sight.your_seat and sight.your_seat.is_host):
        return redirect("table", match_id)
    context = {"form": form, "sight": sight, "rivals": _recent_rivals(request.user, match_id)}
    return refused(render(request, "tables/invite.html", context), limit)


def _recent_rivals(user: User, match_id: str) -> list[User]:
    recent = (
        Match.objects.of(user.pk).filter(steps__gt=0).order_by("-created_at").values("pk")[:RECENT_MATCHES]
    )
    rivals = User.objects.filter(seats__match__in=recent, is_active=True, is_guest=False).annotate(
        met=Max("seats__match__created_at")
    )
    rivals = rivals.exclude(pk__in=Block.objects.apart_from(user.pk))
    return list(rivals.exclude(seats__match=match_id).order_by("-met")[:RIVALS_SHOWN])

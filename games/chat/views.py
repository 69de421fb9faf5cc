"""The chat beside a table, and the page that holds all of it."""

from hashlib import sha256
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.refusals import Invalid, Refusal
from accounts.site import ChatMode, Site
from games.chat import company, conversation, unread
from games.models.chat import LONGEST_LINE, Phrase
from games.models.sight import Sight
from games.play.reading import look
from games.web.views import Request, for_players, number_in, refused

LINES_A_PAGE = 200


class LineField(forms.CharField):
    def to_python(self, value: str | None) -> str:
        return conversation.tidy(value or "")


class ChatForm(forms.Form):
    text = LineField(
        required=False,
        max_length=LONGEST_LINE,
        error_messages={"max_length": _("That is too long: a line has up to %(limit_value)d characters.")},
    )
    phrase = forms.ChoiceField(
        choices=Phrase, required=False, error_messages={"invalid_choice": _("There is no such phrase.")}
    )

    def clean(self) -> None:
        if not (self.errors or any(self.cleaned_data.values())):
            raise forms.ValidationError(_("Write something first."))

    def words(self) -> dict[str, str]:
        for errors in self.errors.values():
            raise Invalid("not_valid", str(errors[0]))
        return self.cleaned_data


def talk_at(sight: Sight, reader: User) -> dict[str, Any]:
    """All that the panel shows this reader, with a stamp that changes when any of it does."""
    mode = Site.current().chat
    latest = list(conversation.lines_for(sight, reader, mode).reverse()[: conversation.LINES_SHOWN + 1])
    blocked = set(reader.blocks.values_list("blocked", flat=True))
    silence = conversation.why_silent(sight, reader, mode)
    shown = {
        "mode": str(mode),
        "lines": [conversation.seen(line, reader) for line in reversed(latest[: conversation.LINES_SHOWN])],
        "has_more": len(latest) > conversation.LINES_SHOWN,
        "silence": silence and silence.message,
        "people": [(one.pk, one.name, one.pk in blocked) for one in company.people_at(sight, reader, mode)],
    }
    shown["is_folded"] = sight.has_only_bots and not shown["people"] and mode != ChatMode.NONE
    return shown | {
        "stamp": sha256(repr(shown).encode()).hexdigest()[:16],
        "unread": unread.unread_counts(reader.pk, [sight.id]).get(sight.id, 0) if latest else 0,
        "phrases": Phrase.choices,
        "longest": LONGEST_LINE,
    }


@for_players
def panel(request: Request, match_id: str) -> HttpResponse:
    sight = look(match_id, request.user.pk)
    return render(request, "chat/panel.html", {"sight": sight, "talk": talk_at(sight, request.user)})


@for_players
def whole(request: Request, match_id: str) -> HttpResponse:
    sight = look(match_id, request.user.pk)
    lines = conversation.lines_for(sight, request.user, Site.current().chat)
    page = Paginator(lines, LINES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "sight": sight,
        "page": page,
        "lines": [conversation.seen(line, request.user) for line in page],
    }
    return render(request, "chat/whole.html", context)


@for_players
def say(request: Request, match_id: str) -> HttpResponse:
    if request.method != "POST":
        return redirect("table", match_id)
    by_script = request.headers.get("Accept") == "application/json"
    try:
        conversation.say(match_id, request.user.pk, **ChatForm(request.POST).words())
    except Refusal as refusal:
        if by_script:
            return refused(JsonResponse({"message": refusal.message}), refusal)
        sight = look(match_id, request.user.pk)
        context = {"sight": sight, "talk": talk_at(sight, request.user), "refusal": refusal}
        context["typed"] = request.POST.get("text", "")
        return refused(render(request, "chat/refused.html", context), refusal)
    return JsonResponse({}) if by_script else redirect(reverse("table", args=[match_id], fragment="talk"))


@for_players
def read(request: Request, match_id: str) -> HttpResponse:
    look(match_id, request.user.pk)
    if request.method == "POST":
        unread.mark_read(match_id, request.user.pk, number_in(request, "line"))
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({})
    return redirect(reverse("table", args=[match_id], fragment="chat"))

"""The pages that lead from a pasted list to the printed cards. The desk's routes show them too."""

from typing import cast

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone

from accounts.acting import acting
from accounts.models import User
from accounts.refusals import Refusal
from accounts.sharing.qr import qr_svg
from accounts.sharing.reach import Reach, site_reach
from games.display import words
from games.groups.roll import enrolling, forms
from games.groups.roll.register import Entry, read_register
from games.models import Group, Pupil
from games.moderation.people import tables_shared
from games.web.views import Request, for_players


@for_players
def names(request: Request, group_id: int) -> HttpResponse:
    return enrol(request, _group_run_by(request.user, group_id), "group_cards")


@for_players
def cards(request: Request, group_id: int) -> HttpResponse:
    return print_cards(request, _group_run_by(request.user, group_id))


def _group_run_by(user: User, group_id: int) -> Group:
    group = get_object_or_404(Group, pk=group_id)
    if not group.is_run_by(user):
        raise Http404
    return group


def enrol(request: HttpRequest, group: Group, cards_route: str) -> HttpResponse:
    """A group that is not saved yet is made together with its cards."""
    if "make" in request.POST:
        return _make_cards(request, group, cards_route)
    paste = forms.PasteForm(request.POST or None, instance=group)
    if paste.is_valid():
        entries = read_register(paste.cleaned_data["pasted"], _names_in(group))
        return _check(request, forms.ClassForm(request.POST, instance=group), entries)
    context = {"form": paste, "group": group, "groups": () if group.pk else Group.objects.order_by("name")}
    return render(request, "groups/roll/paste.html", context)


def _make_cards(request: HttpRequest, group: Group, cards_route: str) -> HttpResponse:
    form, entries = forms.ClassForm(request.POST, instance=group), forms.checked_entries(request.POST)
    typed, class_name = [entry.name for entry in entries], " ".join(request.POST.get("name", "").split())
    # The lock makes the second of two clicks wait, and find what the first made.
    with acting(cast(User, request.user).pk):
        if made := enrolling.enrolled_since(forms.shown_at(request.POST), class_name, typed):
            return redirect(cards_route, made.pk)
        if form.is_valid():
            try:
                enrolling.enrol(group, typed)
                return redirect(cards_route, group.pk)
            except Refusal as refusal:
                form.add_error(None, refusal.message)
    return _check(request, form, entries)


def _check(request: HttpRequest, form: forms.ClassForm, entries: list[Entry]) -> HttpResponse:
    problems = enrolling.problems_with([entry.name for entry in entries], _names_in(form.instance))
    context = {
        "form": form,
        "group": form.instance,
        "shown_at": str(timezone.now().timestamp()),
        "rows": list(zip(entries, problems, strict=True)),
        "count": sum(bool(entry.name.strip()) for entry in entries),
    }
    return render(request, "groups/roll/check.html", context)


def _names_in(group: Group) -> list[str]:
    return [str(pupil) for pupil in group.roll()] if group.pk else []


def print_cards(request: HttpRequest, group: Group) -> HttpResponse:
    only = request.GET.get("pupil")
    chosen = [pupil for pupil in group.roll() if only in (None, str(pupil.pk))]
    rivals = [pupil for pupil in chosen if not _may_see_card(cast(User, request.user), pupil)]
    context = {
        "group": group,
        "address": settings.SITE_URL.partition("://")[2] + reverse("card").rstrip("/"),
        "only_here": site_reach() == Reach.COMPUTER,
        "cards": [(pupil, qr_svg(pupil.card_url)) for pupil in chosen if pupil not in rivals],
        "rivals": words.listed(map(str, rivals)) if rivals else "",
    }
    return render(request, "groups/roll/cards.html", context)


def _may_see_card(organiser: User, pupil: Pupil) -> bool:
    """With a rival's card, an organiser could log in and look at that hand."""
    return organiser.is_owner or not tables_shared(organiser, pupil.user).exists()

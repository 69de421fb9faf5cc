"""The pages that lead from a pasted list to the printed cards. The desk's routes show them too."""

from collections.abc import Sequence
from typing import cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from accounts.acting import acting
from accounts.models import User
from accounts.refusals import Refusal
from accounts.sharing.qr import qr_svg
from accounts.sharing.reach import Reach, site_reach
from games.display import words
from games.groups.access import for_organisers
from games.groups.roll import enrolling, forms, register
from games.groups.roll.grid import Row, cell_at
from games.groups.roll.names import name_in, short_names
from games.groups.roll.register import Pointing
from games.models import Group, Pupil
from games.moderation.people import tables_shared
from games.web.views import Request


@for_organisers
def names(request: Request, group: Group) -> HttpResponse:
    return enrol(request, group, "group_cards")


@for_organisers
def cards(request: Request, group: Group) -> HttpResponse:
    return print_cards(request, group)


def enrol(request: HttpRequest, group: Group, cards_route: str) -> HttpResponse:
    """Every step is posted to one address. A group that is not saved yet is made together with its cards."""
    if "make" in request.POST:
        return _make_cards(request, group, cards_route)
    paste = forms.PasteForm(request.POST or None, group)
    if "edit" in request.POST or not paste.is_valid():
        groups = () if group.pk else Group.objects.order_by("name")
        return render(request, "groups/roll/paste.html", {"form": paste, "group": group, "groups": groups})
    guess, odd_rows = register.read(paste.rows)
    is_regular = guess.rows and guess.columns and not odd_rows
    grid = forms.PointingForm(request.POST if "pointed" in request.POST else None, paste.rows, guess)
    if grid.is_valid():
        return _propose(request, group, paste.rows, grid.pointing())
    if is_regular and not grid.is_bound and "point" not in request.POST:
        return _propose(request, group, paste.rows, guess)
    context = {"form": paste, "group": group, "grid": grid, "odd_rows": odd_rows}
    return render(request, "groups/roll/grid.html", context)


def _propose(request: HttpRequest, group: Group, rows: list[Row], pointing: Pointing) -> HttpResponse:
    found = forms.cells_at(pointing, rows)
    people = [name_in(cell, cell_at(row, pointing.family)) for row, cell in found]
    used = [row for row, _cell in found]
    named = list(zip(map(_as_line, used), short_names(people, enrolling.names_in(group)), strict=True))
    left_out = [_as_line(row) for row in rows if row not in used]
    return _check(request, forms.GroupForm(request.POST, group), named, left_out)


def _as_line(row: Row) -> str:
    return " · ".join(filter(None, row))


def _make_cards(request: HttpRequest, group: Group, cards_route: str) -> HttpResponse:
    form, checked = forms.GroupForm(request.POST, group), forms.checked_names(request.POST)
    typed = [name for _line, name in checked]
    group_name = " ".join(request.POST.get("name", group.name).split())
    # The lock makes the second of two clicks wait, and find what the first made.
    with acting(cast(User, request.user).pk):
        made = enrolling.enrolled_since(forms.shown_at(request.POST), group_name, typed)
        if made and group.pk in (None, made.pk):
            return redirect(cards_route, made.pk)
        if form.is_valid():
            try:
                enrolling.enrol(group, typed)
                return redirect(cards_route, group.pk)
            except Refusal as refusal:
                form.add_error(None, refusal.message)
    return _check(request, form, checked)


def _check(
    request: HttpRequest, form: forms.GroupForm, named: list[tuple[str, str]], left_out: Sequence[str] = ()
) -> HttpResponse:
    problems = enrolling.problems_with([name for _line, name in named], form.instance)
    context = {
        "form": form,
        "group": form.instance,
        "pasted": request.POST.get("pasted", ""),
        "shown_at": str(timezone.now().timestamp()),
        "rows": [(line, name, problem) for (line, name), problem in zip(named, problems, strict=True)],
        "count": sum(bool(name.strip()) for _line, name in named),
        "left_out": left_out,
    }
    return render(request, "groups/roll/check.html", context)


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

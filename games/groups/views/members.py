"""The page on which organisers look after a group's people, and the actions that it leads to."""

from collections.abc import Callable
from dataclasses import dataclass

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.refusals import Forbidden, Refusal
from accounts.sharing.qr import qr_svg
from accounts.sharing.reach import site_reach
from games.groups import forms, members, pupils
from games.groups.access import check_moderates, for_organisers
from games.models import Group
from games.models.moderation import Action
from games.moderation.interventions import Intervention
from games.web.views import Request


@dataclass(frozen=True)
class Power:
    act: Callable[..., None]
    form: type[forms.ActionForm]
    explanation: object
    is_for_moderators: bool = False


POWERS = {
    Action.REISSUE: Power(
        pupils.reissue, forms.PupilForm, _("The old card stops working, and they keep their matches.")
    ),
    Action.RENAME: Power(pupils.rename, forms.RenameForm, _("Their card keeps working.")),
    Action.REMOVE_PUPIL: Power(
        pupils.remove, forms.PupilForm, _("Their name and their card are deleted. This cannot be undone.")
    ),
    Action.REMOVE_MEMBER: Power(
        members.remove, forms.RemoveMemberForm, _("They keep their account, and their past results stay.")
    ),
    Action.NAME_ORGANISER: Power(
        members.name_organiser,
        forms.OrganiserForm,
        _("An organiser runs this group’s tables and tournaments, and can print its login cards."),
        is_for_moderators=True,
    ),
    Action.DISMISS_ORGANISER: Power(
        members.dismiss_organiser, forms.DismissForm, _("They stay a member."), is_for_moderators=True
    ),
    Action.DELETE_CLASS: Power(
        members.dissolve,
        forms.WholeGroupForm,
        _("Its standings, its login cards and the names on them are deleted. This cannot be undone."),
        is_for_moderators=True,
    ),
}


@for_organisers
def page(request: Request, group: Group) -> HttpResponse:
    context = {
        "group": group,
        "accounts": group.accounts().order_by("-organises", "user__skeleton"),
        "pupils": group.roll(),
        "qr": group.invite and qr_svg(group.invite_url),
        "reach": site_reach(),
    }
    return render(request, "groups/members/page.html", context)


@require_POST
@for_organisers
def link(request: Request, group: Group) -> HttpResponse:
    if "close" in request.POST:
        members.close_link(group)
    # The form names the link that it replaces, so a double click makes only one.
    elif request.POST.get("replaces", "") == group.invite:
        members.renew_link(group)
    return redirect("group_members", group.pk)


@for_organisers
def act(request: Request, group: Group, action: str, listing: str = "groups") -> HttpResponse:
    """`listing` is the route to go to once the group is deleted."""
    if action not in POWERS:
        raise Http404
    power, label = POWERS[Action(action)], _label(Action(action), group)
    if power.is_for_moderators:
        check_moderates(request.user)
    form, status = power.form(group, request.POST if request.method == "POST" else None, request.GET), 200
    if form.is_valid():
        reason, ticket = form.cleaned_data["reason"], form.cleaned_data["ticket"]
        try:
            power.act(Intervention(request.user, reason, ticket, by_organiser=True), **form.arguments())
        except Refusal as refusal:
            form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)
            status = 403 if isinstance(refusal, Forbidden) else 200
        else:
            messages.success(request, gettext("Done: %(action)s.") % {"action": label})
            return redirect(listing if action == Action.DELETE_CLASS else _after(action, form))
    context = {"group": group, "title": label, "power": power, "form": form}
    return render(request, "groups/members/act.html", context, status=status)


def _label(action: Action, group: Group) -> str:
    has_no_pupils = action == Action.REMOVE_PUPIL and not group.is_class
    return gettext("Remove somebody") if has_no_pupils else str(action.label)


def _after(action: str, form: forms.ActionForm) -> str:
    if action == Action.REISSUE:
        return reverse("group_cards", args=[form.group.pk], query={"pupil": form.cleaned_data["pupil"].pk})
    return reverse("group_members", args=[form.group.pk])

"""Joining a group by its link, and leaving it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.login.forms import SignupForm
from accounts.login.onward import masthead_links
from accounts.models import Site
from accounts.refusals import NotFound, Refusal
from games.groups import members
from games.models import Group
from games.players.intent import is_intended
from games.players.signing_up import may_sign_up
from games.web.views import Request, for_players, refusal_page


@never_cache
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    if (group := Group.objects.filter(invite=invite).first()) is None:
        message = _("This link no longer works. Ask the group’s organiser for the new one.")
        return refusal_page(request, NotFound("dead_invitation", message))
    context = {"group": group, **masthead_links(request.path)}
    if not request.user.is_authenticated:
        form = SignupForm() if may_sign_up(Site.current(), request.path) else None
        return render(request, "groups/members/invitation.html", context | {"form": form})
    user = request.user
    if group.members().filter(pk=user.pk).exists():
        return redirect(group)
    if user.is_guest or not is_intended(request):
        return render(request, "groups/members/invitation.html", context)
    try:
        members.join(group, user)
    except Refusal as refusal:
        return refusal_page(request, refusal)
    return redirect(group)


@for_players
def leave(request: Request, group_id: int) -> HttpResponse:
    member = request.user.memberships.filter(group=group_id).first()
    # The second half of a double click finds that they have left.
    if member is None:
        return redirect("groups")
    if request.method != "POST":
        return render(request, "groups/members/leave.html", {"group": member.group, "member": member})
    members.leave(member)
    messages.success(request, _("You have left the group."))
    return redirect("groups")

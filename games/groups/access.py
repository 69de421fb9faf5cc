"""Who may open a group's pages. To an outsider, a group does not exist."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Forbidden
from games.models import Group
from games.web.views import Request, View, for_players


def for_members(view: Callable[..., HttpResponseBase]) -> View:
    """The view gets the group in place of its id."""

    @for_players
    @wraps(view)
    def wrapper(request: Request, /, group_id: int, **kwargs: Any) -> HttpResponseBase:
        group = get_object_or_404(Group, pk=group_id)
        if not group.is_shown_to(request.user):
            raise Http404
        return view(request, group, **kwargs)

    return wrapper


def for_organisers(view: Callable[..., HttpResponseBase]) -> View:
    @for_members
    @wraps(view)
    def wrapper(request: Request, group: Group, **kwargs: Any) -> HttpResponseBase:
        if not group.is_run_by(request.user):
            raise Forbidden("not_organiser", _("Only an organiser of this group can do that."))
        return view(request, group, **kwargs)

    return wrapper


def check_moderates(user: User) -> None:
    if not user.is_staff:
        raise Forbidden("not_moderator", _("Only a moderator can do that."))

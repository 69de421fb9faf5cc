from allauth.account.utils import complete_signup
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.login import ownership
from accounts.login.forms import SignupForm
from accounts.models import User

DESK = "/admin/"


@never_cache
def become_owner(request: HttpRequest, key: str) -> HttpResponse:
    if not ownership.is_live(key):
        return dead_link(request)
    if not isinstance(user := request.user, User) or user.is_guest:
        return _sign_up(request, key)
    if request.method != "POST":
        return render(request, "account/become_owner.html")
    return redirect(DESK) if ownership.claim(key, lambda: user) else dead_link(request)


def _sign_up(request: HttpRequest, key: str) -> HttpResponse:
    form = SignupForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            user = ownership.claim(key, lambda: form.save(request))
        except ValidationError as name_taken:
            form.add_error("username", name_taken)
        else:
            return complete_signup(request, user, None, DESK) if user else dead_link(request)
    offer = {} if User.objects.exists() else restore_offer(key)
    return render(request, "account/become_owner.html", {"form": form} | offer)


def restore_offer(key: str) -> dict[str, object]:
    """What the form that uploads a backup needs."""
    largest = settings.TABLEE_LARGEST_UPLOAD
    return {"key": key, "largest": largest, "largest_mb": largest // 2**20}


def dead_link(request: HttpRequest) -> HttpResponse:
    message = _(
        "This link has been used, or a newer one has replaced it. "
        "While the site has no owner, the command “tablee ownerlink” prints another."
    )
    return render(request, "refusal.html", {"message": message}, status=404)

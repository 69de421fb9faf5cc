from typing import cast

from allauth.account.models import EmailAddress
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.mail.refused import RefusedAddress
from accounts.models import User
from accounts.views.forms import PreferencesForm


@never_cache
@login_required
def settings_page(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = PreferencesForm(request.POST if request.method == "POST" else None, instance=user)
    if form.is_valid():
        form.save()
        messages.success(request, _("Your settings are saved."))
        return redirect("settings")
    address = EmailAddress.objects.filter(user=user).order_by("-verified").first()
    return render(request, "settings/page.html", {"form": form, "address": address})


@require_POST
@login_required
def try_address_again(request: HttpRequest) -> HttpResponse:
    RefusedAddress.of(cast(User, request.user).pk).delete()
    messages.success(request, _("The site will try this address again with its next mail."))
    return redirect("account_email")

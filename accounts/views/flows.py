"""allauth's views, where the site needs them to behave otherwise."""

from typing import Any

from allauth.account import views as allauth
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import limits
from accounts.limits.counting import Rate, address_of
from accounts.login.adapter import MailNotSent
from accounts.login.onward import heading_for, with_next
from accounts.refusals import TooMany


class LimitedByAddress:
    limit: Rate

    def post(self: Any, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            self.limit.spend(address_of(request))
            return super().post(request, *args, **kwargs)  # type: ignore[misc]
        except TooMany as refusal:
            messages.error(request, refusal.message)
            # The form is left unbound, since checking a bound form would try its password.
            typed = {"data": None, "files": None, "initial": request.POST.dict()}
            form = self.get_form_class()(**self.get_form_kwargs() | typed)
            context = self.get_context_data(form=form)
            return self.render_to_response(context, status=refusal.status, headers=refusal.headers)


class LogIn(LimitedByAddress, allauth.LoginView):  # type: ignore[misc]
    limit = limits.LOGINS


class SignUp(LimitedByAddress, allauth.SignupView):  # type: ignore[misc]
    limit = limits.SIGN_UPS

    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except ValidationError as name_taken:
            form.add_error("username", name_taken)
            return self.form_invalid(form)


class VerifyAddress(allauth.ConfirmEmailView):  # type: ignore[misc]
    def logout_other_user(self, confirmation: Any) -> None:
        """Opening a link changes nothing, and verifying needs no login."""

    def post(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().post(*args, **kwargs)
        except Http404:
            # The link has been used, perhaps by a double click, and the page explains that.
            return self.get(*args, **kwargs)


class AskForReset(allauth.PasswordResetView):  # type: ignore[misc]
    def get_success_url(self) -> str:
        return with_next(reverse("account_reset_password_done"), heading_for(self.request))

    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except MailNotSent:
            message = _(
                "The site could not send the mail. Try again later, or ask whoever runs it for a link."
            )
            form.add_error("email", message)
            return self.form_invalid(form)


class ResetPassword(allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    def get_success_url(self) -> str:
        return with_next(reverse("account_login"), heading_for(self.request))

    def logout(self) -> None:
        """Somebody else who is logged in here stays so if the link is only opened."""
        if self.request.method == "POST":
            super().logout()

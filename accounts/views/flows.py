"""allauth's views, where the site needs them to behave otherwise."""

from typing import Any

from allauth.account import views as allauth
from django.core.exceptions import ValidationError
from django.http import Http404
from django.urls import reverse_lazy
from django.utils.translation import gettext as _

from accounts.adapter import MailNotSent


class SignUp(allauth.SignupView):  # type: ignore[misc]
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
            # After a double click, say. The page explains a used link.
            return self.get(*args, **kwargs)


class AskForReset(allauth.PasswordResetView):  # type: ignore[misc]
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
    success_url = reverse_lazy("account_login")

    def logout(self) -> None:
        """Somebody else who is logged in here stays so if the link is only opened."""
        if self.request.method == "POST":
            super().logout()

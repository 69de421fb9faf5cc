"""allauth's forms, in the site's words."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django import forms
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import limits
from accounts.limits.counting import address_of
from accounts.login import passwords, sessions
from accounts.login.adapter import MAX_ADDRESS_LENGTH
from accounts.mail.server import sends_mail
from accounts.models import User


def _label(field: Any, label: object, help_text: object = "") -> None:
    field.label, field.help_text = label, help_text
    field.widget.attrs.pop("placeholder", None)


def _label_new_password(form: Any) -> None:
    _label(form.fields["password1"], _("New password"), _("At least 8 characters."))
    _label(form.fields["password2"], _("New password, again"))


def _shared_device() -> forms.BooleanField:
    return forms.BooleanField(
        label=_("This device is shared"),
        help_text=_("Closing the browser then logs you out. Otherwise you stay logged in."),
        required=False,
    )


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    shared = _shared_device()
    _address = ""  # if one was typed in place of a name

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A phone's keyboard would "correct" the name.
        typing = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
        self.fields["login"] = forms.CharField(
            label=_("Name or mail address"), max_length=MAX_ADDRESS_LENGTH, widget=forms.TextInput(typing)
        )
        _label(self.fields["password"], _("Password"))

    def clean_login(self) -> str:
        """Gives the stored spelling of the name, which is the only one that allauth finds."""
        typed: str = self.cleaned_data["login"]
        self._address = typed if "@" in typed else ""
        user = User.objects.logging_in_as(typed)
        return user.username if user else typed

    def clean(self) -> Any:
        """Raises `TooMany`. All spellings of a name count as one."""
        try:
            with (
                limits.FAILED_LOGINS.if_it_fails(address_of(self.request)),
                passwords.counted(self.cleaned_data.get("login", ""), self._address),
            ):
                return super().clean()
        except passwords.NoTriesLeft:
            # The hash takes as long as checking the password would.
            make_password(self.cleaned_data.get("password"))
            raise self._mismatch() from None
        except ValidationError:
            raise self._mismatch() from None

    def _mismatch(self) -> Any:
        return get_adapter().validation_error(
            "address_mismatch" if self._address else "username_password_mismatch"
        )

    def login(self, request: HttpRequest, redirect_url: str | None = None) -> Any:
        response = super().login(request, redirect_url)
        if request.user.is_authenticated:
            sessions.set_length(request.session, self.cleaned_data["shared"])
        return response


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    shared = _shared_device()
    field_order = ["username", "password1", "email", "shared"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _label(
            self.fields["username"], _("Name"), _("What the other players will see, like Zoé or Jean-Luc.")
        )
        _label(self.fields["password1"], _("Password"), _("At least 8 characters."))
        _label(
            self.fields["email"],
            _("Mail address (optional)"),
            _("To hear that it is your turn, or reset your password.")
            if sends_mail()
            else _("This site sends no mail for now, so you can leave this empty."),
        )

    def signup(self, request: HttpRequest, user: User) -> None:
        sessions.set_length(request.session, self.cleaned_data["shared"])


class AddressForm(allauth.AddEmailForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _label(self.fields["email"], _("New address"), _("The other players never see it."))


class ChangePasswordForm(allauth.ChangePasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _label(self.fields["oldpassword"], _("Current password"))
        _label_new_password(self)


class SetPasswordForm(allauth.SetPasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _label_new_password(self)


class AskForResetForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _label(self.fields["email"], _("Mail address"), _("The one that you verified for your account."))

    def clean_email(self) -> str:
        email: str = super().clean_email()
        # allauth falls back on unverified addresses, where a typing slip would give the account away.
        self.users = [user for user in EmailAddress.objects.get_users_for(email) if user.is_active]
        return email


class ResetPasswordForm(allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _label_new_password(self)

from typing import Any

from allauth.account import forms as allauth
from django.utils.translation import gettext_lazy as _

from accounts.models import User


def _label(field: Any, label: object, help_text: object = "") -> None:
    field.label, field.help_text = label, help_text
    field.widget.attrs.pop("placeholder", None)


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _label(self.fields["login"], _("Name"))
        _label(self.fields["password"], _("Password"))
        # A phone's keyboard would "correct" the name.
        self.fields["login"].widget.attrs.update(autocapitalize="none", spellcheck="false")

    def clean_login(self) -> str:
        """The stored spelling, so that the limit on failed logins counts all spellings as one."""
        typed: str = self.cleaned_data["login"]
        user = User.objects.named(typed)
        return user.username if user else typed


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    field_order = ["username", "password1", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _label(
            self.fields["username"], _("Name"), _("What the other players will see, like Zoé or Jean-Luc.")
        )
        _label(self.fields["password1"], _("Password"), _("At least 8 characters."))
        _label(
            self.fields["email"],
            _("Mail address (optional)"),
            _("To hear that it is your turn, or reset your password."),
        )

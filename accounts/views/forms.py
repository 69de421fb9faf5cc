"""The forms of the settings pages. Those of allauth's pages are in `accounts.login.forms`."""

from typing import Any

from allauth.core import ratelimit
from django import forms
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import guests, names, zones
from accounts.models import MAX_TOKENS, User
from accounts.preferences import HOURS, Confirming

_HOURS_OR_NONE = [("", _("None")), *HOURS]


class Choices(forms.RadioSelect):
    template_name = "forms/choices.html"


class PreferencesForm(forms.ModelForm):  # type: ignore[type-arg]
    chosen_zone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("Deadlines and the hours below are in this time. Automatic follows your device."),
        required=False,
    )

    class Meta:
        model = User
        fields = [
            "chosen_zone",
            "confirming",
            "mail_mode",
            "digest_hour",
            "quiet_from",
            "quiet_until",
            "private_profile",
        ]
        widgets = {"confirming": Choices, "mail_mode": Choices}
        labels = {
            "confirming": _("Confirm my moves"),
            "private_profile": _("Keep my profile private"),
            "mail_mode": _("Mail about my matches"),
            "digest_hour": _("Hour of the digest"),
            "quiet_from": _("From"),
            "quiet_until": _("Until"),
        }
        help_texts = {
            "confirming": _(
                "You choose a move, then confirm it, so that a slip costs nothing. Not in Kezao's races."
            ),
            "private_profile": _(
                "Only you then see your ratings and your profile, and you are on no leaderboard."
            ),
            "mail_mode": _("It tells you of your turn, of an invitation, and of a match's start and end."),
            "digest_hour": _(
                "The digest is one mail with the day’s news. Even a warning about your time waits for it."
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields: dict[str, Any] = self.fields
        fields["chosen_zone"].choices = _zone_choices(self.instance)
        slow_only = {Confirming.CORRESPONDENCE.value: _("Only in matches by correspondence")}
        fields["confirming"].choices = dict(Confirming.choices) | slow_only
        fields["quiet_from"].choices = fields["quiet_until"].choices = _HOURS_OR_NONE

    def clean(self) -> None:
        super().clean()
        if self.has_error("quiet_from") or self.has_error("quiet_until"):
            return
        start, end = self.cleaned_data["quiet_from"], self.cleaned_data["quiet_until"]
        if (start is None) != (end is None):
            self.add_error(
                "quiet_from" if start is None else "quiet_until", _("Choose both hours, or neither.")
            )
        elif start is not None and start == end:
            self.add_error("quiet_until", _("Choose two different hours."))

    def save(self, commit: bool = True) -> User:
        # Only these columns are saved, since the outbox may be writing others of the same row.
        user: User = self.instance
        user.save(update_fields=self.Meta.fields)
        return user


def _zone_choices(user: User) -> list[tuple[str, Any]]:
    automatic = _("Automatic (%(zone)s)") % {"zone": user.detected_zone.replace("_", " ")}
    regions: list[tuple[Any, Any]] = [
        (zones.REGIONS.get(region, region), [(name, zones.city(name)) for name in in_region])
        for region, in_region in zones.by_region().items()
    ]
    return [("", automatic), ("UTC", "UTC"), *regions]


class NameForm(forms.Form):
    username = forms.CharField(
        label=_("Name"),
        help_text=_("You log in with it, and the others see it in all your matches, past ones too."),
        max_length=names.MAX_LENGTH,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}),
    )

    def rename(self, user: User) -> bool:
        """Validates and saves in one step, so that nobody can take the name in between."""
        if self.is_valid():
            try:
                with User.objects.claiming(self.cleaned_data["username"], user) as name:
                    user.take_name(name)
            except ValidationError as error:
                self.add_error("username", error)
        return self.is_valid()


class AccountForm(forms.Form):
    """Only a guest gets this form."""

    username = NameForm.base_fields["username"]
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters."),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    def clean_username(self) -> str:
        return User.objects.free_name(self.cleaned_data["username"])

    def make_account(self, guest: User) -> bool:
        if self.is_valid():
            try:
                guests.make_account(guest, self.cleaned_data["username"], self.cleaned_data["password"])
            except ValidationError as name_taken:
                self.add_error("username", name_taken)
        return self.is_valid()


class TokenForm(forms.Form):
    label = forms.CharField(
        label=_("What is it for?"), help_text=_("So that you know later which one to revoke."), max_length=60
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user

    def clean_label(self) -> str:
        label: str = self.cleaned_data["label"]
        # This also keeps a reload of the page from making a second token.
        if self.user.tokens.filter(label=label).exists():
            raise ValidationError(_("You already have a token for this. Revoke it, or write something else."))
        if self.user.tokens.count() >= MAX_TOKENS:
            message = _("You can have %(limit)d tokens at most. Revoke one first.")
            raise ValidationError(message % {"limit": MAX_TOKENS})
        return label


class PasswordForm(forms.Form):
    """It asks somebody who is logged in for their password again."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request, self.user = request, user

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if not ratelimit.consume(self.request, action="reauthenticate"):
            raise ValidationError(
                _("That was too many tries in a short time. Wait a minute, then try again.")
            )
        if not self.user.check_password(password):
            raise ValidationError(_("This is not your current password."))
        return password


class DeletionForm(PasswordForm):
    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(request, user)
        if not user.has_usable_password():
            del self.fields["password"]

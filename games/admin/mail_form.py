"""The form in which the owner names the mail server. No page ever holds its password."""

import re
import secrets
from email.utils import parseaddr
from typing import Any

from django import forms
from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.core.validators import validate_email, validate_ipv46_address
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.mail.senders import is_sender
from accounts.mail.server import USUAL_PORTS, Encryption, MailServer

TYPED_PASSWORD_SECONDS = 3600
_HOST_NAME = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}\.?")
_AS_TYPED = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}


def _validate_ascii(text: str) -> None:
    if not text.isascii():
        raise ValidationError(_("A mail server cannot be sent letters with accents, such as é."))


class RecipientForm(forms.Form):
    """This is all that is left to fill in where the environment names the server."""

    use_required_attribute = False

    to = forms.EmailField(label=_("Send the test to"), help_text=_("An address whose mail you can read."))


class ServerForm(RecipientForm):
    host = forms.CharField(
        label=_("Server"),
        help_text=_("Your provider calls it the SMTP or outgoing server. Gmail’s is smtp.gmail.com."),
        max_length=253,
        widget=forms.TextInput(_AS_TYPED),
    )
    encryption = forms.ChoiceField(
        label=_("Encryption"), choices=Encryption, initial=Encryption.STARTTLS, widget=forms.RadioSelect
    )
    port = forms.IntegerField(
        label=_("Port"),
        help_text=_("Leave it empty for the usual one."),
        required=False,
        min_value=1,
        max_value=65535,
        widget=forms.TextInput({"inputmode": "numeric"}),
    )
    username = forms.CharField(
        label=_("User name"),
        help_text=_("It is usually the whole mail address."),
        required=False,
        max_length=254,
        validators=[_validate_ascii],
        widget=forms.TextInput(_AS_TYPED),
    )
    password = forms.CharField(
        label=_("Password"),
        help_text=_("Gmail and some others want an “app password”, which you make in that account."),
        required=False,
        strip=False,
        max_length=500,
        validators=[_validate_ascii],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    sender = forms.CharField(
        label=_("Sender"),
        help_text=_("The address that players see. Leave it empty to use the user name."),
        required=False,
        max_length=254,
        widget=forms.TextInput(_AS_TYPED),
    )
    # A form that comes back with an error holds this key to the password that was typed.
    draft = forms.RegexField(r"^[0-9a-f]{32}\Z", required=False, widget=forms.HiddenInput)

    field_order = ["host", "encryption", "port", "username", "password", "sender", "to"]

    def __init__(self, posted: QueryDict | None, saved: MailServer | None, to: str) -> None:
        data = None if posted is None else posted.dict()
        super().__init__(data, initial={"to": to} | (_shown_of(saved) if saved else {}))
        self.saved = saved
        if data is not None and "save" in data:
            self.fields["to"].required = False
        if saved and saved.password:
            self.fields["password"].help_text = _("A password is saved. Leave this empty to keep it.")
        if settings.TABLEE_EMAIL_FROM:
            sender = self.fields["sender"]
            self.initial["sender"], sender.disabled = settings.TABLEE_EMAIL_FROM, True
            sender.help_text = _("The setting EMAIL_FROM decides this, and wins over this form.")

    def clean_host(self) -> str:
        host: str = self.cleaned_data["host"].lower()
        if not _HOST_NAME.fullmatch(host):
            try:
                validate_ipv46_address(host)
            except ValidationError:
                raise ValidationError(_("Write only the server’s name, like smtp.example.org.")) from None
        return host

    def clean_sender(self) -> str:
        if self.fields["sender"].disabled:
            return self.saved.sender if self.saved else ""
        sender: str = self.cleaned_data["sender"]
        if sender:
            validate_email(parseaddr(sender)[1] if is_sender(sender) else "")
        return sender

    def clean(self) -> None:
        given = self.cleaned_data
        if "password" not in given:
            return
        if given["password"] and given.get("username") == "":
            self.add_error("username", _("A password needs its user name."))
        if not given["password"] and given.get("username"):
            given["password"] = self._earlier_password()
            if not given["password"] and not self.errors:
                self["password"].help_text = ""
                self.add_error("password", _("Type the password of this user on this server."))

    def _earlier_password(self) -> str:
        given, saved = self.cleaned_data, self.saved
        if given.get("draft"):
            return str(cache.get(self._draft_key, ""))
        # Another host, or a connection in the clear, would be a way to read the saved password.
        if saved is None or given.get("host") != saved.host:
            return ""
        drops_encryption = given.get("encryption") == Encryption.NONE != saved.encryption
        return "" if drops_encryption else saved.password

    def server(self) -> MailServer:
        given = self.cleaned_data
        return MailServer(
            pk=MailServer.ONLY_ROW,
            port=given["port"] or USUAL_PORTS[given["encryption"]],
            **{name: given[name] for name in ("host", "encryption", "username", "password", "sender")},
        )

    def keep_typed_password(self) -> None:
        """Keeps it on the site for a while, so that a form with an error neither shows it nor loses it."""
        if self.data.get("password") and self.cleaned_data.get("password"):
            self.forget_typed_password()
            self.cleaned_data["draft"] = secrets.token_hex(16)
            cache.set(self._draft_key, self.cleaned_data["password"], TYPED_PASSWORD_SECONDS)
        if self._draft_key in cache:
            self.data = {**self.data, "draft": self.cleaned_data["draft"]}
            self["password"].help_text = _("The password that you typed is kept. Leave this empty to use it.")

    def forget_typed_password(self) -> None:
        cache.delete(self._draft_key)

    @property
    def _draft_key(self) -> str:
        return f"mail-password:{self.cleaned_data.get('draft')}"


def _shown_of(server: MailServer) -> dict[str, Any]:
    # A usual port is left empty, so that it follows a change of encryption.
    port = None if server.port == USUAL_PORTS[server.encryption] else server.port
    names = ("host", "encryption", "username", "sender")
    return {"port": port} | {name: getattr(server, name) for name in names}

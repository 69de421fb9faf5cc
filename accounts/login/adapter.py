"""How allauth fits the site."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts.login import links, onward, passwords
from accounts.mail.refused import blames_recipient
from accounts.mail.server import sends_mail
from accounts.models import Site, User

logger = logging.getLogger(__name__)

MAX_ADDRESS_LENGTH = 254
_UNWANTED_MESSAGES = (
    "account/messages/logged_in.txt",
    "account/messages/logged_out.txt",
    # allauth says this whatever became of the mail.
    "account/messages/email_confirmation_sent.txt",
)


class MailNotSent(Exception):
    pass


class AddressRefused(MailNotSent):
    pass


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "address_mismatch": _(
            "The address or the password is not correct. "
            "An address works only once it is verified, so try your name too."
        ),
        "duplicate_email": _("Your account already has this address."),
        "email_taken": _("Another account already has this address."),
        "enter_current_password": _("This is not your current password."),
        "username_password_mismatch": _("The name or the password is not correct."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return User.objects.free_name(username)

    def clean_email(self, email: str) -> str:
        if len(email) > MAX_ADDRESS_LENGTH:
            raise ValidationError(_("This address is too long."))
        return email

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        """Raises `ValidationError` if the name has been taken since the form checked it."""
        # The password is hashed first, which is too slow to do while holding the database.
        super().save_user(request, user, form, commit=False)
        if commit:
            with User.objects.claiming(user.username):
                user.save()
        return user

    def set_password(self, user: User, password: str) -> None:
        user.set_password(password)
        user.save(update_fields=["password"])
        # Somebody who forgot their password has often used up their tries.
        passwords.forget_wrong_ones(user)

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        """A barred player who has given their password may read why they are barred."""
        return render(request, "account/account_inactive.html", {"barred": user}, status=403)

    def can_delete_email(self, email_address: Any) -> bool:
        return True

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")

    def get_email_verification_redirect_url(self, email_address: Any) -> str:
        return reverse("home")

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return links.verification_link(emailconfirmation.key)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            # Somebody who forgot their password is not logged in, so the request knows only their browser.
            with translation.override(context["user"].chosen_language or translation.get_language()):
                super().send_mail(template_prefix, email, context | {"site_name": Site.current().name})
        except (OSError, ValueError) as error:
            if blames_recipient(error):
                raise AddressRefused from error
            # Only the error's kind is logged, since the server's answer may quote the address.
            logger.error("A mail was not sent (%s). The desk's mail test says why.", type(error).__name__)
            raise MailNotSent from error

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        request = context["request"]
        if user.is_guest:
            link = links.link_for(user, onward.next_path(request))
            self.send_mail("guests/email/way_in", email, context | {"link": link})
            return
        link = onward.with_next(links.reset_link(user), onward.heading_for(request))
        super().send_password_reset_mail(user, email, context | {"password_reset_url": link})

    def send_confirmation_mail(self, request: HttpRequest, emailconfirmation: Any, signup: bool) -> None:
        """Tells the player what became of the mail. It never raises, so that a sign-up goes on."""
        address = emailconfirmation.email_address
        limit = {"action": "verification_mail", "key": address.email, "user": address.user}
        if not ratelimit.consume(request, **limit):
            wait = _("No new mail was sent to %(address)s: the last was a moment ago. Try again later.")
            messages.error(request, wait % {"address": address.email})
            return
        try:
            super().send_confirmation_mail(request, emailconfirmation, signup)
        except AddressRefused:
            level = messages.ERROR
            outcome = _("Mail to %(address)s was refused. Check its spelling, or give another address.")
        except MailNotSent:
            ratelimit.clear(request, **limit)
            level = messages.ERROR
            outcome = _(
                "The site could not send the mail that verifies %(address)s. "
                "The address is saved: try again later, from your settings."
            )
        else:
            level = messages.INFO
            outcome = (
                _("We sent a mail to %(address)s. Open its link to verify the address.")
                if sends_mail()
                else _("This site sends no mail, so %(address)s is saved but not verified.")
            )
        messages.add_message(request, level, outcome % {"address": address.email})

    def add_message(
        self, request: Any, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        if message_template not in _UNWANTED_MESSAGES:
            super().add_message(request, level, message_template, *args, **kwargs)

"""Links that leave the site. They start from `SITE_URL`, since anybody can forge a Host header."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.urls import reverse

from accounts.models import User


class _WayBackTokens(PasswordResetTokenGenerator):
    key_salt = "accounts.login.links.way_back"


def verification_link(key: str) -> str:
    return settings.SITE_URL + reverse("account_confirm_email", args=[key])


def reset_link(user: User) -> str:
    """The link dies when the password changes or the player logs in, and so works once."""
    parts = [user_pk_to_url_str(user), default_token_generator.make_token(user)]
    return settings.SITE_URL + reverse("account_reset_password_from_key", args=parts)


def link_for(reader: User, url: str) -> str:
    """Gives a page's link for a mail. A guest has no password, so theirs lets them in on the way."""
    if not reader.is_guest:
        return url
    query = {"next": url.removeprefix(settings.SITE_URL)}
    return settings.SITE_URL + reverse("come_in", args=[reader.guest_key], query=query)


def way_back_link(guest: User) -> str:
    """The link logs a guest in. Like a reset link, it dies when they log in, and so works once."""
    key = f"{guest.pk}-{_WayBackTokens().make_token(guest)}"
    return settings.SITE_URL + reverse("come_in", args=[key])


def guest_behind(key: str) -> User | None:
    """The key is that of `link_for`, which has no hyphen, or that of `way_back_link`."""
    number, hyphen, token = key.partition("-")
    if not hyphen:
        return User.objects.filter(guest_key=key).first()
    guest = User.objects.filter(pk=number).first() if number.isdecimal() and len(number) < 19 else None
    return guest if _WayBackTokens().check_token(guest, token) else None

"""Links that leave the site. They start from `SITE_URL`, since anybody can forge a Host header."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.urls import reverse

from accounts.models import User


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

"""The one-time link that gives a site its owner."""

import secrets
from collections.abc import Callable
from hashlib import sha256

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from accounts.models import Site, User


def owner() -> User | None:
    return User.objects.filter(is_superuser=True).first()


def new_link() -> str:
    """A new link ends the one before it. Only the hash of its key is kept."""
    key = secrets.token_urlsafe(32)
    keep_key(key)
    return settings.SITE_URL + reverse("become_owner", args=[key])


def keep_key(key: str) -> None:
    Site.objects.update_or_create(pk=1, defaults={"owner_key_digest": _digest(key)})


def is_live(key: str) -> bool:
    return _site_with(key).exists() and owner() is None


@transaction.atomic
def claim(key: str, account: Callable[[], User]) -> User | None:
    """Of those who race, one gets the row. The others' `account` is not called, so they make none."""
    if owner() or not _site_with(key).update(owner_key_digest=""):
        return None
    user = account()
    user.is_superuser = user.is_staff = True
    user.save(update_fields=["is_superuser", "is_staff"])
    return user


def _site_with(key: str) -> QuerySet[Site]:
    return Site.objects.filter(owner_key_digest=_digest(key))


def _digest(key: str) -> str:
    return sha256(key.encode()).hexdigest()

"""Guests: users with just a name. Becoming an account keeps the row, and so the matches."""

from django.contrib.auth.hashers import make_password
from django.utils.crypto import get_random_string

from accounts import lookalikes, names
from accounts.models import User

KEY_LENGTH = 24


def make_guest(name: str) -> User:
    """Raises `ValidationError` for a name that cannot be one. Who may make a guest is the caller's matter."""
    return User.objects.create(
        is_guest=True,
        guest_name=names.guest_name(name),
        guest_key=get_random_string(KEY_LENGTH),
        # No account's name has a "#", and no search at the desk is likely to find these digits.
        username=f"#{get_random_string(20, '23456789')}",
        password=make_password(None),
    )


def make_account(guest: User, name: str, password: str) -> None:
    """Raises `ValidationError` if the name is not free. The guest's links then let nobody in."""
    # The password is hashed first, which is too slow to do while holding the database.
    changes = {"password": make_password(password), "is_guest": False, "guest_name": "", "former_name": ""}
    with User.objects.claiming(name) as free:
        row = User.objects.filter(pk=guest.pk, is_guest=True)
        row.update(username=free, skeleton=lookalikes.skeleton(free), **changes)
        guest.browsers.all().delete()
    guest.refresh_from_db()

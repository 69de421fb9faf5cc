"""A name that a moderator took away cannot be typed back."""

from collections.abc import Callable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import lookalikes
from accounts.models import User
from games.models.moderation import Action


def validator_for(user: User) -> Callable[[str], None]:
    def validate(typed: str) -> None:
        if lookalikes.gist(typed) in _taken_from(user):
            raise ValidationError(_("A moderator took this name away. Choose another."))

    return validate


def _taken_from(user: User) -> set[str]:
    """From the log, since `former_name` holds only the last, and a guest's goes when they make an account."""
    taken = set()
    for entry in user.history.filter(action__in=(Action.RENAME, Action.UNRENAME)).order_by("pk"):
        if entry.action == Action.RENAME:
            taken.add(lookalikes.gist(entry.details["before"]))
        taken.discard(lookalikes.gist(entry.details["after"]))
    return taken

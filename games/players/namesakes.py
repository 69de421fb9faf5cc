"""A guest's name need only be distinct at their tables."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User
from games.models import Match, Seat


def has_namesake(name: str, seats: Iterable[Seat]) -> bool:
    """Accounts count too, since a narrow screen cuts a name short, and the guest's mark with it."""
    mine = names.skeletons(name)
    return any(mine & names.skeletons(seat.plain_name) for seat in seats)


def name_at_table() -> str:
    return _("Somebody at the table has this name. Add a letter, or choose another.")


def free_guest_name(typed: str, seats: Iterable[Seat]) -> str:
    """For a name that a guest chooses. Raises `ValidationError`."""
    name = names.guest_name(typed)
    if has_namesake(name, seats):
        raise ValidationError(name_at_table())
    if User.objects.filter(is_staff=True, skeleton__in=names.skeletons(name)).exists():
        raise ValidationError(_("A moderator has this name. Add a letter, or choose another."))
    return name


def seats_beside(guest: User) -> Iterable[Seat]:
    tables = Match.objects.of(guest.pk).not_over()
    return Seat.objects.filter(match__in=tables).exclude(user=guest).select_related("user")

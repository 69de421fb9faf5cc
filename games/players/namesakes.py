"""A guest's name need only be distinct at their tables."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import lookalikes, names
from accounts.models import User
from games.display.refusals import NAME_AT_TABLE
from games.models import Match, Seat


def check_distinct(name: str, beside: Iterable[str]) -> None:
    if lookalikes.has_namesake(name, beside):
        raise ValidationError(str(NAME_AT_TABLE))


def check_not_returning(match_id: str, name: str) -> None:
    """Somebody who types a seated guest's name may well be that guest, who must not take a second seat."""
    if advice := advice_if_returning(match_id, name):
        raise ValidationError(advice)


def advice_if_returning(match_id: str, name: str) -> str:
    guests = User.objects.filter(seats__match=match_id, is_guest=True)
    if not lookalikes.has_namesake(name, guests.values_list("guest_name", flat=True)):
        return ""
    return _(
        "Somebody at the table has this name. If that is you, your seat is waiting: open your personal link, "
        "or ask the host to press “Help a guest back in”. If you are somebody else, choose another name."
    )


def free_guest_name(typed: str, beside: Iterable[str]) -> str:
    """The name that a guest typed, as it will be stored. Raises `ValidationError`."""
    name = names.guest_name(typed)
    check_distinct(name, beside)
    if User.objects.filter(is_staff=True, skeleton__in=lookalikes.skeletons(name)).exists():
        raise ValidationError(_("A moderator has this name. Add a letter, or choose another."))
    return name


def names_beside(guest: User) -> list[str]:
    seats = Seat.objects.filter(match__in=Match.objects.of(guest.pk).not_over()).exclude(user=guest)
    return [seat.plain_name for seat in seats.select_related("user")]

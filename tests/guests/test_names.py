import pytest
from django.core.exceptions import ValidationError

from accounts.guests import make_guest
from accounts.models import User
from tests.matches import Table


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("  Léa   M. ", "Léa M. (guest)"), ("N’Golo", "N’Golo (guest)"), ("ana", "ana (guest)")],
)
def test_a_guests_name_is_marked_and_need_not_be_free(player, typed, shown):
    assert [make_guest(typed).name for _twice in range(2)] == [shown, shown]
    assert Table("coloretto", player, free=1).seen().names == ["ana", ""]
    assert Table("coloretto", make_guest(typed), bots=1).seen().names[0] == shown


@pytest.mark.parametrize(
    "typed", ["", " . ", "Bot Pip", "admin.", "Léa (guest)", "<b>", "a\u200bb", "x" * 31]
)
def test_a_guest_cannot_be_called_just_anything(db, typed):
    with pytest.raises(ValidationError):
        make_guest(typed)


def test_a_guest_neither_holds_a_name_nor_is_found_by_it(db):
    guest = make_guest("Léa")
    assert User.objects.free_name("Léa") == "Léa"
    assert User.objects.named("Léa") is User.objects.named(f"Léa {guest.username}") is None

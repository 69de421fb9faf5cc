import pytest
from django.test import Client

from accounts.guests import make_guest
from tests.matches import Table
from tests.safety.conftest import page  # noqa: F401


@pytest.fixture
def guest(db, time):
    return make_guest("Mamie")


@pytest.fixture
def tablet(guest):
    """The guest's browser."""
    client = Client()
    client.force_login(guest)
    return client


@pytest.fixture
def table(player, guest):
    """Its match is under way, and it is the guest's turn."""
    return Table("coloretto", player, guest, starter=1, pace="correspondence")

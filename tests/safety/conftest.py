import pytest
from django.test import Client

from tests.api.conftest import call  # noqa: F401


@pytest.fixture
def page(player):
    """The player's browser."""
    client = Client()
    client.force_login(player)
    return client

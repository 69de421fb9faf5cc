from datetime import UTC, datetime

import pytest
import time_machine

from accounts.models import User
from tests.harness.fixtures import embedded_site, postgres, production_site, site  # noqa: F401
from tests.tables import PASSWORD, Time


@pytest.fixture
def time():
    """The clock stands still, and moves only when the test says."""
    with time_machine.travel(datetime(2027, 1, 15, 12, tzinfo=UTC), tick=False) as traveller:
        yield Time(traveller)


@pytest.fixture
def player(db, time):
    return User.objects.create_user("ana", password=PASSWORD)


@pytest.fixture
def rival(db):
    return User.objects.create_user("ben", password=PASSWORD)


@pytest.fixture
def third(db):
    return User.objects.create_user("cleo", password=PASSWORD)


@pytest.fixture
def outsider(db):
    return User.objects.create_user("dan", password=PASSWORD)

from datetime import UTC, datetime

import pytest
import time_machine
from allauth.account.models import EmailAddress
from django.core.cache import caches
from django.utils import translation

from accounts.models import User
from tests.harness.certificate import certificate, tls  # noqa: F401
from tests.harness.fixtures import embedded_site, postgres, production_site, site  # noqa: F401
from tests.matches import PASSWORD, Time


@pytest.fixture(autouse=True)
def fresh_limits():
    """Users' ids repeat from one test to the next, and so does the time."""
    caches["process"].clear()
    caches["timers"].clear()


@pytest.fixture(autouse=True)
def in_english():
    """The language of a request stays active after it."""
    translation.deactivate()


@pytest.fixture
def time():
    """The clock stands still, and moves only when the test says."""
    with time_machine.travel(datetime(2027, 1, 15, 12, tzinfo=UTC), tick=False) as traveller:
        yield Time(traveller)


def account(name):
    user = User.objects.create_user(name, f"{name}@example.org", PASSWORD)
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    return user


@pytest.fixture
def player(db, time):
    return account("ana")


@pytest.fixture
def rival(db):
    return account("ben")


@pytest.fixture
def third(db):
    return account("cleo")


@pytest.fixture
def outsider(db):
    return account("dan")


@pytest.fixture
def moderator(db):
    return User.objects.create_user("mia", password=PASSWORD, is_staff=True)


@pytest.fixture
def owner(db):
    return User.objects.create_user("olga", password=PASSWORD, is_staff=True, is_superuser=True)

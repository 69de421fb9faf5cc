import pytest

from games.notices.push.subscribing import Subscription, subscribe
from tests.api.conftest import call  # noqa: F401
from tests.matches import Table
from tests.push_service import PushService


@pytest.fixture
def table(player, rival):
    """It is the host's turn, and one move always ends a turn."""
    return Table("sticks", player, rival, bots=1, pace="correspondence", options={"rounds": 1})


@pytest.fixture
def inbox(mailoutbox):
    return lambda user: [mail for mail in mailoutbox if mail.to == [user.email]]


@pytest.fixture
def service(settings):
    with PushService() as service:
        settings.TABLEE_PUSH_SERVICES = [service.origin]
        yield service


@pytest.fixture
def device_of(service):
    def device_of(user):
        device = service.new_device()
        subscribe(user, Subscription(**device.subscription))
        return device

    return device_of

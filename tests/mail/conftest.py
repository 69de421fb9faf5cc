import pytest

from accounts.models import MailServer
from tests.harness.smtp import Smtp, check_login
from tests.matches import Table


@pytest.fixture(autouse=True)
def without_email_url(settings):
    """pytest-django has put its own backend in the place of the site's."""
    settings.EMAIL_BACKEND = "config.mail.desk.DeskBackend"


@pytest.fixture
def provider(tls):
    """Like most providers, it insists on STARTTLS and a login."""
    with Smtp(
        tls_context=tls, require_starttls=True, authenticator=check_login, auth_required=True
    ) as server:
        yield server


@pytest.fixture
def use(db):
    def use(server):
        MailServer(pk=1, host="127.0.0.1", port=server.port, encryption="none").save()

    return use


@pytest.fixture
def table(player, rival):
    """It is the host's turn, and one move always ends a turn."""
    return Table("sticks", player, rival, bots=1, pace="correspondence", options={"rounds": 1})

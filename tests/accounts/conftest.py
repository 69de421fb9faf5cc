import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts.models import User
from games.live.hub import hub
from tests.harness.smtp import Smtp
from tests.matches import PASSWORD


# With no address, unlike elsewhere: adding and verifying one is part of what is tested here.
@pytest.fixture
def player(db, time):
    return User.objects.create_user("ana", password=PASSWORD)


@pytest.fixture
def rival(db):
    return User.objects.create_user("ben", password=PASSWORD)


@pytest.fixture
def browser(player):
    """The player's, logged in. Unlike the plain client, it asks for pages."""
    client = Client(headers={"Accept": "text/html,*/*"})
    client.force_login(player)
    return client


@pytest.fixture
def verified(player):
    player.email = "ana@example.org"
    player.save()
    return EmailAddress.objects.create(user=player, email=player.email, verified=True, primary=True)


@pytest.fixture
def smtp(settings):
    with Smtp() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        settings.TABLEE_SENDS_MAIL = True
        yield server


@pytest.fixture
def dismissed(monkeypatch):
    """The users whose streams were ended."""
    users = []
    monkeypatch.setattr(hub, "end_streams", users.append)
    return users


@pytest.fixture
def told(monkeypatch):
    """The last snapshot that the streams got of each match."""
    latest = {}
    monkeypatch.setattr(hub, "deliver", lambda snapshot: latest.update({snapshot.id: snapshot}))
    return latest

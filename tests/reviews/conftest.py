import pytest

from games.models import Match
from tests.finished import store_finished


@pytest.fixture
def finished(db, time, client):
    """Stores a match that is over, and logs the client in to its first seat."""

    def finished(game, *args, **options):
        match = Match.objects.get(pk=store_finished(game, *args, **options))
        assert match.status == "finished"
        match.url, match.viewer = match.get_absolute_url(), match.seats.get(position=0).user
        client.force_login(match.viewer)
        return match

    return finished

import pytest

from tests.tournaments.showing.boards import Board


@pytest.fixture
def board(player, rival, third, client):
    """Its organiser plays too, and is logged in."""
    client.force_login(player)
    return Board(player, player, rival, third)

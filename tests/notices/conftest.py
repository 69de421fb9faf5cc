import pytest

from tests.matches import Table


@pytest.fixture
def table(player, rival):
    """It is the host's turn, and one move always ends a turn."""
    return Table("sticks", player, rival, bots=1, pace="correspondence", options={"rounds": 1})


@pytest.fixture
def inbox(mailoutbox):
    return lambda user: [mail for mail in mailoutbox if mail.to == [user.email]]

"""A label that is too small for a guest's mark shows the name alone."""

from accounts.guests import make_guest
from accounts.isolation import isolated
from accounts.templatetags.isolation import without_mark
from tests.matches import Table


def test_the_boards_name_a_guest_without_the_mark_that_her_seat_carries(client, player):
    client.force_login(player)
    guest = make_guest("Léa")
    for game, label in (
        ("coloretto", '<span class="name">Léa</span>'),
        ("sticks", '<th scope="row">Léa</th>'),
    ):
        page = client.get(Table(game, player, guest, bots=1).url).text
        assert label in page
        assert '<span class="guest-mark">(guest)</span>' in page


def test_a_right_to_left_name_stays_isolated():
    assert without_mark(isolated("נועה (guest)")) == without_mark("נועה") == "\u2068נועה\u2069"

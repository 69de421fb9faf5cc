"""Kakuzu's pencil marks, which the site keeps for one player's eyes."""

import json
from html import escape

import pytest
from django.test import Client

from accounts import limits
from accounts.guests import make_guest
from games.models import Seat
from games.moderation import matches
from games.moderation.interventions import Intervention
from games.players.withdrawing import erase
from tests.guests.links import reissued_link
from tests.matches import Table

MARKS = {"0": {"30": "2589"}}


@pytest.fixture
def table(player, rival):
    return Table("kakuzu", player, rival, companions=["Léa"], public=True)


def device_of(user):
    (client := Client()).force_login(user)
    return client


def pencil(client, table, marks):
    return client.post(
        f"{table.url}pencil/", {"marks": marks if isinstance(marks, str) else json.dumps(marks)}
    )


def test_two_devices_share_the_marks_and_each_changes_only_the_cells_that_it_names(table, player):
    phone, laptop = device_of(player), device_of(player)
    pencil(phone, table, {0: {30: "25", 31: "1", 32: "4"}, 1: {0: "9"}})
    both = {"0": {"30": "25", "32": "47", "80": "3"}, "1": {"0": "9"}}
    assert pencil(laptop, table, {0: {31: "", 32: "47", 80: "3"}}).json() == both
    assert phone.get(f"{table.url}pencil/").json() == both
    assert escape('"32":"47"') in phone.get(table.url).text


def test_nobody_else_sees_the_marks_or_that_any_were_made(table, player, rival, outsider):
    versions = [table.seen(one).version for one in (player, rival, outsider)]
    pencil(device_of(player), table, MARKS)
    assert versions == [table.seen(one).version for one in (player, rival, outsider)]
    for other in map(device_of, (rival, outsider)):
        assert 'data-saved="{}"' in other.get(table.url).text
    assert device_of(rival).get(f"{table.url}pencil/").json() == {}
    assert device_of(outsider).get(f"{table.url}pencil/").status_code == 404


def test_a_link_from_the_host_does_not_show_a_guests_marks(player):
    table = Table("kakuzu", player, guest := make_guest("Mamie"))
    assert pencil(device_of(guest), table, {1: {30: "2589"}}).status_code == 200
    (borrower := Client()).post(reissued_link(table, guest))
    page = borrower.get(table.url).text
    assert ("kakuzu-pad" in page, "data-saved" in page) == (True, False)
    assert borrower.get(f"{table.url}pencil/").status_code == 403


def test_marks_that_fit_no_cell_of_ones_own_change_nothing(table, player, rival):
    pencil(client := device_of(player), table, MARKS)
    cells = [{81: "1"}, {-1: "1"}, {1: "21"}, {1: "0"}, {1: "1\n"}, {1: 1}, {"a": "1"}]
    for marks in ["", "[]", {2: {1: "1"}}, *({0: {2: "2"} | cell} for cell in cells)]:
        assert pencil(client, table, marks).status_code == 422, marks
    assert client.get(f"{table.url}pencil/").json() == MARKS
    for other in (Table("kakuzu", player, rival, aids=False), Table("coloretto", player, rival)):
        assert pencil(client, other, MARKS).status_code == 422


def test_pencilling_has_a_limit(table, player):
    for _ in range(limits.PENCIL_MARKS.most):
        limits.PENCIL_MARKS.spend(player.pk)
    assert pencil(device_of(player), table, MARKS).status_code == 429


def test_the_marks_are_in_the_download_and_go_with_the_account(table, player):
    pencil(client := device_of(player), table, MARKS)
    (match,) = json.loads(client.get("/settings/data/").getvalue())["matches"]
    assert match["pencil_marks"] == MARKS
    erase(player.pk)
    assert not Seat.objects.filter(pencil_marks__isnull=False).exists()


def test_a_seat_is_handed_over_without_its_marks(table, player, outsider, moderator):
    pencil(device_of(player), table, MARKS)
    matches.hand_over(Intervention(moderator, "Asked"), table.id, 0, outsider)
    assert device_of(outsider).get(f"{table.url}pencil/").json() == {}

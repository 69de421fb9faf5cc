import re

import pytest
from django.test import Client

from accounts import limits
from accounts.sharing.qr import qr_svg
from games.engine.commands.hosting import SendAway
from games.play.change import change
from games.tables import seating
from tests.matches import Table


@pytest.fixture
def room(player):
    return Table("coloretto", player, free=2)


def waiting_room(room, user):
    client = Client()
    client.force_login(user)
    return client.get(room.url).text


def code_of(room, host):
    return re.search(r'id="code"[^>]*>(\w{4}-\w{4})<', waiting_room(room, host))[1]


def enter(code, address="192.168.1.5"):
    return Client().post("/join/", {"code": code}, REMOTE_ADDR=address)


def test_the_code_in_the_waiting_room_leads_to_the_invitation_however_it_is_typed(room, player):
    typed = " " + code_of(room, player).lower().replace("-", " – ").replace("0", "o").replace("1", "l")

    assert enter(typed)["Location"] == f"/join/{room.match.invite}/"


def test_the_qr_code_holds_the_link(room, player):
    assert qr_svg(room.seen(player).invite_url) in waiting_room(room, player)


def test_a_spectator_gets_neither_code(player, outsider):
    page = waiting_room(Table("coloretto", player, free=2, public=True), outsider)

    assert "Free seat" in page
    assert 'id="code"' not in page
    assert 'class="qr"' not in page


@pytest.mark.parametrize(
    ("url", "sentence"),
    [
        ("http://127.0.0.1:8000", "--host 0.0.0.0"),
        ("http://192.168.1.20:8000", "on this network only"),
        ("https://games.example.org", "anybody on the internet"),
    ],
)
def test_the_waiting_room_says_who_can_reach_the_invitation(room, player, settings, url, sentence):
    settings.SITE_URL = url

    assert sentence in waiting_room(room, player)


@pytest.mark.parametrize(
    ("typed", "sentence"), [("ACD", "has 8 letters and digits"), ("acde-fhjk", "No table is waiting")]
)
def test_a_wrong_code_gets_a_sentence_and_stays_in_its_box(room, typed, sentence):
    page = enter(typed).text

    assert sentence in page
    assert f'value="{typed}"' in page


def test_a_code_dies_when_somebody_is_removed_and_when_the_match_starts(room, player, rival, third):
    first = code_of(room, player)
    room.join(rival)
    change(room.match.id, SendAway(player.pk, 1, room.seen(player).version))
    second = code_of(room, player)
    assert [enter(code).status_code for code in (first, second)] == [404, 302]

    for guest in (rival, third):
        seating.join(room.match.id, guest.pk, room.match.invite)
    assert enter(second).status_code == 404


def test_after_too_many_wrong_codes_even_the_right_one_waits_but_only_from_that_address(room, player, time):
    code, limit = code_of(room, player), limits.WRONG_TABLE_CODES
    assert enter(code).status_code == 302
    assert {enter("0000-0000").status_code for _ in range(limit.most)} == {404}

    refused = enter(code)
    assert (refused.status_code, refused["Retry-After"]) == (429, str(limit.seconds))
    assert "Too many wrong codes" in refused.text
    assert enter(code, "192.168.1.6").status_code == 302
    time.jump(seconds=limit.seconds + 2)
    assert enter(code).status_code == 302

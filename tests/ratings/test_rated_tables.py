import msgspec
import pytest

from accounts.guests import make_guest
from games.engine.commands.hosting import AddBot, NameStarter, SetHandicap
from games.models import Match
from games.play.change import change
from games.tables import opening, seating
from games.tables.terms import Terms
from tests.api.conftest import call  # noqa: F401
from tests.matches import Table, refused
from tests.ratings.matches import rated_table, won_by

FORM = {"seats": 2, "bots": 0, "pace": "live"}


def test_a_table_is_rated_only_if_asked_by_form_or_api(player, client, call):  # noqa: F811
    body = {"game": "kakuzu", "seats": 2}
    assert call(player, "POST", "/matches", body)[1]["rated"] is False
    client.force_login(player)
    assert "Rated match" not in client.post("/new/kakuzu/", FORM, follow=True).text
    assert "Rated match" not in client.get("/").text

    assert call(player, "POST", "/matches", body | {"rated": True})[1]["rated"] is True
    room = client.post("/new/kezao/", FORM | {"rated": "on"}, follow=True).text
    assert "Rated match" in room
    assert not any(door in room for door in ("/add-bot/", "/starter/", "/handicap/", "/share/"))
    assert client.get("/").text.count("Rated match") == 2


@pytest.mark.parametrize(
    "terms",
    [
        {"bots": ["easy"]},
        {"companions": ["Léa"]},
        {"starter": 0},
        {"game": "kezao", "options": {"deal": [7, 4]}},
    ],
)
def test_the_api_opens_no_uneven_rated_table(player, call, terms):  # noqa: F811
    status, answer = call(player, "POST", "/matches", {"game": "kakuzu", "seats": 2, "rated": True} | terms)
    assert (status, answer["error"]) == (422, "not_rateable")
    assert not Match.objects.exists()


def test_the_form_says_why_a_table_cannot_be_rated(player, client):
    client.force_login(player)
    assert "A rated table has no bots." in client.post("/new/kakuzu/", FORM | {"rated": "on", "bots": 1}).text


def test_the_waiting_room_lets_in_no_bot_companion_guest_or_favour(player):
    table, kezao = rated_table("coloretto", player, free=2), rated_table("kezao", player, free=1)
    with refused("not_rateable"):
        change(table.id, AddBot(player.pk, "easy", table.seen().version))
    with refused("not_rateable"):
        seating.add_companion(table.id, player.pk, "Léa")
    with refused("not_rateable"):
        change(table.id, NameStarter(player.pk, 0))
    with refused("not_rateable"):
        change(kezao.id, SetHandicap(player.pk, "deal", 0, 4))
    with refused("guest"):
        table.join(make_guest("Mamie"))
    assert table.match.seats.count() == 1


def test_no_rated_table_is_opened_by_a_guest_or_dealt_to_pupils(player):
    guest, terms = make_guest("Mamie"), Terms("kakuzu", 2, rated=True)
    with refused("guest"):
        opening.open_table(guest.pk, terms)
    with refused("guest"):
        opening.seat_together([player.pk, guest.pk], terms)


def test_the_invitation_offers_a_visitor_and_a_guest_an_account(player, client):
    link = f"/join/{rated_table('kakuzu', player, free=1).invite}/"
    assert "Sign up and sit down" in client.get(link).text
    client.force_login(make_guest("Mamie"))
    page = client.post(link).text
    assert "you need an account" in page
    assert "Make an account" in page


def test_seats_are_drawn_by_lot_when_a_rated_match_starts(player, rival, settings):
    settings.TABLEE_RATE_LIMITS = False
    seats = set()
    # Forty draws all agree once in 500,000 million runs.
    for _ in range(40):
        seats.add(won_by(player, rival).seen(player).you)
        if len(seats) == 2:
            break
    assert seats == {0, 1}


def test_a_rematch_is_rated_too_and_names_no_starter(player, rival):
    played = won_by(player, rival)
    opening.rematch(played.id, rival.pk)
    again = opening.rematch(played.id, player.pk)
    assert (again.status, again.rated, again.starter) == ("playing", True, None)


@pytest.mark.parametrize(
    ("game", "rated", "status"), [("kezao", True, 403), ("kezao", False, 200), ("kakuzu", True, 200)]
)
def test_only_rated_kezao_refuses_a_move_by_token(player, rival, call, game, rated, status):  # noqa: F811
    table = Table(game, player, rival, starter=None, rated=rated)
    mover = next(user for user in table.people if table.seen(user).is_your_turn)
    sight = table.seen(mover)
    body = {"move": msgspec.to_builtins(sight.legal_moves[0]), "version": sight.version}
    assert call(mover, "POST", f"/matches/{table.id}/moves", body)[0] == status
    if status == 403:
        assert table.move(mover).version > sight.version

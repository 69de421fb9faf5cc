import pytest
from django.test import Client

from accounts import limits
from accounts.models import Site, User
from games.models import Match
from games.moderation import people
from games.moderation.interventions import Intervention
from tests.matches import PASSWORD, Table, refused
from tests.safety.test_limits import ADDRESS, assert_told, use_up


def arrive(client, name, heading_for):
    return client.post("/guest/", {"name": name, "next": heading_for}, follow=True)


def guests():
    return list(User.objects.filter(is_guest=True).order_by("pk").values_list("guest_name", flat=True))


@pytest.fixture
def waiting_room(player):
    return Table("sticks", player, free=3)


@pytest.fixture
def invitation(waiting_room):
    return f"/join/{waiting_room.invite}/"


def test_play_now_asks_a_visitor_for_a_name_and_seats_them_against_bots(client, db):
    assert 'href="/guest/?next=/play/sticks/"' in client.get("/").text
    sight = arrive(client, " Zoé ", "/play/sticks/").context["sight"]
    assert (sight.status, sight.your_seat.name) == ("playing", "Zoé (guest)")


def test_a_visitor_follows_an_invitation_with_a_name_that_nobody_there_has(client, waiting_room, invitation):
    assert "Sit down as a guest" in client.get(invitation).text
    arrive(client, "Léa", invitation)
    for taken in ("LEA", "Ana"):
        answer = arrive(Client(), taken, invitation)
        assert "Somebody at the table has this name" in answer.text
        assert f'value="{taken}"' in answer.text
    arrive(Client(), "Léa M.", invitation)
    assert waiting_room.seen().names == ["ana", "Léa (guest)", "Léa M. (guest)", ""]
    assert guests() == ["Léa", "Léa M."]


def test_a_guest_who_meets_a_namesake_changes_their_name_and_sits_down(tablet, waiting_room, invitation):
    arrive(Client(), "Mamie", invitation)
    answer = tablet.post(invitation)
    assert answer.status_code == 409
    assert f'href="/settings/name/?next={invitation}"' in answer.text
    assert tablet.post(f"/settings/name/?next={invitation}", {"name": "Mamie Jo"}).url == invitation
    tablet.post(invitation)
    assert "Somebody at the table has this name" in tablet.post("/settings/name/", {"name": "mamie"}).text
    assert waiting_room.seen().names == ["ana", "Mamie (guest)", "Mamie Jo (guest)", ""]


def test_a_guest_cannot_take_a_moderators_name(client, db):
    User.objects.create_user("Dupont", is_staff=True)
    assert "A moderator has this name" in arrive(client, "dupont", "/").text


@pytest.mark.parametrize(
    ("joining", "allowed", "made"),
    [
        ("anyone", True, ["Uninvited", "Invited"]),
        ("invited", True, ["Invited"]),
        ("nobody", True, []),
        ("anyone", False, []),
    ],
)
def test_guests_come_only_where_a_sign_up_could_and_the_owner_allows(
    client, invitation, joining, allowed, made
):
    Site.objects.create(pk=1, joining=joining, guests=allowed)
    for path, name in (("/", "Uninvited"), ("/accounts/login/", "Uninvited"), (invitation, "Invited")):
        assert ("/guest/" in client.get(path).text) == (name in made)
    arrive(Client(), "Uninvited", "/play/sticks/")
    arrive(Client(), "Invited", invitation)
    assert guests() == made


def test_turning_guests_off_lets_those_who_are_there_finish(tablet, table):
    Site.objects.create(pk=1, guests=False)
    assert tablet.get(table.url).status_code == 200


def test_making_guests_has_its_limit_with_room_for_a_class(client, db):
    assert limits.NEW_GUESTS.most >= 3 * 30
    use_up(limits.NEW_GUESTS, ADDRESS)
    answer = arrive(client, "Zoé", "/")
    assert_told(answer, limits.NEW_GUESTS)
    assert 'value="Zoé"' in answer.text
    assert guests() == []


@pytest.mark.parametrize("elsewhere", ["https://example.org/", "//example.org/", "settings", "/a\nb"])
def test_a_guest_is_led_on_only_within_the_site(client, db, elsewhere):
    assert client.post("/guest/", {"name": "Zoé", "next": elsewhere}).url == "/"


def test_a_guest_meets_only_those_who_invite_them(tablet, guest, player, rival):
    public = Table("coloretto", player, free=1, public=True)
    assert tablet.post(f"{public.url}join/", headers={"HX-Request": "true"}).status_code == 403
    public.join(rival)
    public.resign(rival)
    assert tablet.post(f"{public.url}chat/say/", {"text": "Boo"}).status_code == 403
    tablet.post("/new/sticks/", {"seats": 4, "bots": 0, "pace": "live", "public": "on"})
    assert not Match.objects.get(host=guest).public


def test_a_guest_becomes_an_account_and_keeps_their_matches(tablet, guest, table):
    (elsewhere := Client()).force_login(guest)
    assert "is taken" in tablet.post("/settings/account/", {"username": "Ana", "password": PASSWORD}).text
    assert "too short" in tablet.post("/settings/account/", {"username": "Jo", "password": "short"}).text
    tablet.post("/settings/account/", {"username": "Jo", "password": PASSWORD})

    assert table.seen().names == ["ana", "Jo"]
    assert [browser.get(table.url).status_code for browser in (tablet, elsewhere)] == [200, 302]
    elsewhere.post("/accounts/login/", {"login": "jo", "password": PASSWORD})
    assert elsewhere.get(table.url).context["sight"].you == 1


def test_a_site_that_takes_nobody_makes_no_account_of_a_guest(tablet):
    Site.objects.create(pk=1, joining="nobody")
    assert tablet.post("/settings/account/", {"username": "Jo", "password": PASSWORD}).status_code == 403
    assert guests() == ["Mamie"]


def test_a_guest_is_warned_before_logging_out_or_into_an_account(tablet):
    assert "A guest has no password" in tablet.get("/accounts/login/", follow=True).text


def test_the_desk_finds_a_guest_and_renames_them_but_makes_no_moderator_of_one(client, guest, table):
    client.force_login(owner := User.objects.create_superuser("olga"))
    for path in ("accounts/user/?q=MAMIE", "accounts/user/?is_guest__exact=1", "games/match/?q=mamie"):
        page = client.get(f"/admin/{path}").text
        assert "Mamie (guest)" in page
        assert guest.username not in page
    intervention = Intervention(owner, "Rude.")
    with refused("wrong_name"):
        people.rename(intervention, guest.pk, "Ana")
    people.rename(intervention, guest.pk, "Jo B.")
    assert table.seen().names == ["ana", "Jo B. (guest)"]
    people.unrename(intervention, guest.pk)
    assert table.seen().names == ["ana", "Mamie (guest)"]
    with refused("already_so"):
        people.appoint(intervention, guest.pk)

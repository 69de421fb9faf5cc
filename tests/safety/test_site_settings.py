import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Site, User
from config.web.errors import server_error
from games.tables import seating
from tests.matches import PASSWORD, Table

NAME = "<b>Léa</b> & co"
ESCAPED = "&lt;b&gt;Léa&lt;/b&gt; &amp; co"


def sign_up(client, **more):
    answer = client.post("/accounts/signup/", {"username": "Zoé", "password1": PASSWORD} | more)
    assert User.objects.filter(username="Zoé").exists() == (answer.status_code == 302)
    return answer.status_code


@pytest.fixture
def table(player):
    return Table("coloretto", player, free=1)


@pytest.mark.parametrize(("joining", "uninvited", "invited"), [("invited", 403, 302), ("nobody", 403, 403)])
def test_a_closed_site_refuses_a_sign_up(client, table, joining, uninvited, invited):
    Site.objects.create(pk=1, joining=joining)
    assert "Sign-up is closed" in client.get("/accounts/signup/").text
    assert sign_up(client) == uninvited
    assert sign_up(client, next=f"/join/{table.invite}/") == invited


@pytest.mark.parametrize("death", ["made up", "another page", "started", "cancelled", "every seat kept"])
def test_a_dead_invitation_lets_nobody_sign_up(client, table, player, rival, death):
    Site.objects.create(pk=1, joining="invited")
    path = {"made up": "/join/nothing/", "another page": table.url}.get(death, f"/join/{table.invite}/")
    if death == "started":
        table.join(rival)
    elif death == "cancelled":
        table.resign(player)
    elif death == "every seat kept":
        seating.invite(table.id, player.pk, "ben")
    assert sign_up(client, next=path) == 403


@pytest.mark.parametrize("joining", ["anyone", "invited", "nobody"])
def test_sign_up_is_offered_only_where_it_works(client, table, joining):
    Site.objects.create(pk=1, joining=joining)
    invitation = f"/join/{table.invite}/"
    for path in ("/", "/accounts/login/", "/nowhere/"):
        assert ("/accounts/signup/" in client.get(path).text) == (joining == "anyone")
    for path in (invitation, f"/accounts/login/?next={invitation}"):
        assert ("/accounts/signup/" in client.get(path).text) == (joining != "nobody")


def test_the_name_is_text_in_the_masthead_and_the_titles(client, db):
    Site.objects.create(pk=1, name=NAME)
    assert f"<title>{ESCAPED}</title>" in client.get("/").text
    page = client.get("/accounts/login/").text
    assert f"· {ESCAPED}</title>" in page
    assert f"{ESCAPED}</span></a>" in page


def test_the_name_is_text_in_mail(client, table, player, rival, time, mailoutbox):
    Site.objects.create(pk=1, name=NAME)
    client.post("/accounts/password/reset/", {"email": player.email})
    seating.invite(table.id, player.pk, "ben")
    time.passes(minutes=5)
    reset, invitation = mailoutbox
    assert reset.subject == f"A new password for {NAME}"
    assert NAME in reset.body
    assert NAME in invitation.body
    assert ESCAPED in invitation.alternatives[0].content


def test_a_move_reads_neither_the_sites_settings_nor_the_cache(page, player, rival):
    table = Table("coloretto", player, rival)
    move = {"move": '{"type": "draw"}', "version": table.seen().version}
    with CaptureQueriesContext(connection) as queries:
        assert page.post(f"{table.url}move/", move, headers={"HX-Request": "true"}).status_code == 200
    assert not [query for query in queries if "accounts_site" in query["sql"] or '"cache"' in query["sql"]]


def test_the_500_page_needs_no_database(rf):
    # Without the `db` fixture, any query raises.
    page = server_error(rf.get("/")).text
    assert "Something went wrong" in page
    assert "Tablée" in page

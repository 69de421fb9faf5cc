"""The desk's mail form, against real servers on loopback."""

import html
import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from accounts.models import MailServer
from config import environment
from games.display import banners
from tests.harness.smtp import SECRET, USER, Smtp, check_login, refusing
from tests.matches import Table

# aiosmtpd warns of its own `login_data` at every login.
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")

URL = "/admin/mail/"


@pytest.fixture
def desk(client, owner, time):
    client.force_login(owner)
    return client


def press(desk, button, server, **changes):
    form = {"host": "127.0.0.1", "port": server.port, "encryption": "starttls", "to": "olga@example.org"}
    form |= {"username": USER, "password": SECRET, button: ""}
    page = html.unescape(desk.post(URL, form | changes, follow=True).text)
    assert SECRET not in page
    return page


def error_of(field, page):
    return re.search(f'id="id_{field}_error"><li>(.*?)</li>', page)[1]


def test_a_tested_form_is_saved_and_carries_turns_and_account_mail(
    desk, provider, table, player, time, caplog
):
    page = press(desk, "test", provider, sender="Le club <club@example.org>")
    assert "The server accepted a mail to olga@example.org" in page
    time.passes(minutes=5)
    visitor = Client()
    assert "Send me a link" in visitor.get("/accounts/password/reset/").text
    visitor.post("/accounts/password/reset/", {"email": "ben@example.org"})
    assert [mail["To"][:3] for mail in provider.messages] == ["olg", "ana", "ben"]
    assert {mail["From"] for mail in provider.messages} == {"Le club <club@example.org>"}
    assert SECRET not in caplog.text


def test_tls_from_the_start_works_and_the_user_is_the_usual_sender(desk, tls):
    with Smtp(ssl_context=tls, authenticator=check_login, auth_require_tls=False) as server:
        assert "Saved." in press(desk, "test", server, encryption="tls")
    assert [mail["From"] for mail in server.messages] == [USER]


@pytest.mark.parametrize(
    ("changes", "field", "words"),
    [
        ({"password": "hunter2"}, "password", "The login was refused (535"),
        ({"username": "", "password": ""}, "username", "Put a user name and a password in the mail form"),
        ({"encryption": "tls"}, "encryption", "Use the encryption “STARTTLS” for this port"),
        ({"encryption": "none"}, "encryption", "Use the encryption “STARTTLS”"),
        ({"host": "localhost"}, "host", "was made for another name"),
        ({"host": "smtp://example.org:587"}, "host", "only the server’s name"),
        ({"port": "70000"}, "port", "65535"),
        ({"password": "mot de passé"}, "password", "letters with accents"),
        ({"username": ""}, "username", "needs its user name"),
        ({"sender": "a@example.org, b@example.org"}, "sender", "valid email address"),
        ({"to": ""}, "to", "required"),
    ],
)
def test_what_is_wrong_is_named_at_its_field_in_the_forms_terms(desk, provider, changes, field, words):
    page = press(desk, "test", provider, **changes)
    assert words in error_of(field, page)
    assert not re.search("EMAIL_|smtp\\+|percent|hunter2", page)
    assert MailServer.saved() is None


@pytest.mark.parametrize(
    ("step", "field", "words"),
    [("MAIL", "sender", "Set “Sender” to"), ("RCPT", "to", "recipient olga@example.org was refused")],
)
def test_a_refusal_is_named_with_the_servers_own_words(desk, step, field, words):
    with refusing(step, "550 Not 100% today") as server:
        page = press(desk, "test", server, encryption="none", username="", password="")
    assert words in error_of(field, page)
    assert "550 Not 100% today" in page


def test_a_cause_is_named_in_french(desk):
    desk.post(reverse("choose_language"), {"language": "fr"})
    assert "a refusé la connexion" in error_of("port", press(desk, "test", Smtp()))


def test_an_error_loses_nothing_that_was_typed_not_even_the_password(desk, provider):
    draft = ""
    for password, mistake in ((SECRET, {"host": "no such host"}), ("", {"port": Smtp().port})):
        page = press(
            desk, "test", provider, sender="club@example.org", password=password, draft=draft, **mistake
        )
        for typed in (USER, "club@example.org", "olga@example.org", *mistake.values()):
            assert f'value="{typed}"' in page
        assert "The password that you typed is kept" in page
        draft = re.search(r'name="draft" value="(\w+)"', page)[1]
    assert "Saved." in press(desk, "test", provider, password="", draft=draft)
    assert MailServer.saved().password == SECRET


def test_a_typed_password_is_asked_for_again_after_an_hour(desk, provider, time):
    draft = re.search(r'name="draft" value="(\w+)"', press(desk, "test", Smtp()))[1]
    time.jump(minutes=61)
    page = press(desk, "test", provider, password="", draft=draft)
    assert "Type the password" in error_of("password", page)


def test_the_saved_password_is_kept_but_goes_to_no_other_host_and_never_in_the_clear(desk, provider):
    press(desk, "save", provider, to="")
    assert provider.raw == []
    assert "The server accepted" in press(desk, "test", provider, password="")
    for change in ({"host": "localhost"}, {"encryption": "none"}):
        page = press(desk, "save", provider, password="", **change)
        assert "Type the password" in error_of("password", page)


def test_a_failed_test_leaves_the_server_that_works(desk, provider):
    press(desk, "test", provider)
    assert "Nothing was saved" in press(desk, "test", Smtp())
    assert MailServer.saved().port == provider.port


def test_an_empty_port_is_the_usual_one(desk):
    press(desk, "save", Smtp(), port="", encryption="tls")
    assert MailServer.saved().port == 465


def test_saving_sends_at_once_what_was_failing(desk, provider, table, time):
    press(desk, "save", Smtp())
    time.passes(hours=3)
    assert "Send a test mail to find out" in desk.get("/admin/").text
    press(desk, "save", provider)
    assert "No mail is failing" in desk.get("/admin/").text
    time.passes(seconds=1)
    assert len(provider.messages_to("ana@example.org")) == 1


def test_stopping_forgets_the_server_and_mail_goes_to_the_folder(
    desk, provider, table, time, settings, tmp_path
):
    settings.TABLEE_DATA = tmp_path
    press(desk, "save", provider)
    desk.post(URL, {"stop": ""})
    time.passes(minutes=5)
    assert (provider.raw, len(list(tmp_path.glob("mail/*.eml")))) == ([], 1)
    assert "Set up mail" in desk.get("/admin/").text


def test_email_url_wins_and_the_page_says_so_and_tests_it(desk, provider, table, time, settings, monkeypatch):
    press(desk, "save", provider)
    with Smtp() as relay:
        monkeypatch.setenv("EMAIL_URL", relay.url)
        for name, value in (environment.mail() | {"TABLEE_SENDS_MAIL": True}).items():
            setattr(settings, name, value)
        page = press(desk, "save", provider, host="localhost")
        time.passes(minutes=5)
    assert "<code>EMAIL_URL</code> decides this, and wins" in page
    assert 'name="host"' not in page
    assert (MailServer.saved().host, len(provider.raw), len(relay.raw)) == ("127.0.0.1", 0, 2)
    assert "Check the port in EMAIL_URL" in press(desk, "test", provider)


def test_email_from_wins_over_the_sender_alone(desk, provider, settings):
    settings.TABLEE_EMAIL_FROM = "games@example.org"
    assert "EMAIL_FROM decides this" in press(desk, "test", provider, sender="club@example.org")
    assert [mail["From"] for mail in provider.messages] == ["games@example.org"]


def test_the_command_tests_the_forms_server(desk, provider):
    with pytest.raises(CommandError, match="mail form is empty"):
        call_command("sendtestemail", "you@example.org")
    press(desk, "save", provider)
    call_command("sendtestemail", "you@example.org", stdout=StringIO())
    assert len(provider.messages_to("you@example.org")) == 1


def test_a_table_stops_offering_its_reminder_with_no_query(
    desk, table, player, rival, django_assert_num_queries
):
    table.move(player)
    sights = [table.seen(player), Table("coloretto", player, rival).seen(rival)]
    assert "This site sends no mail" in banners.reminder(sights[0])
    press(desk, "save", Smtp())
    with django_assert_num_queries(0):
        assert [banners.reminder(sight) for sight in sights] == ["", ""]

import re
from io import StringIO

import pytest
from allauth.account.models import EmailAddress
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import User
from tests.harness.smtp import refusing
from tests.matches import PASSWORD

NEW = "another long password"
SIGN_UP = {"username": "Zoé", "password1": PASSWORD, "email": "zoe@example.org"}


@pytest.fixture(autouse=True)
def _site_url(settings):
    settings.SITE_URL = "https://games.example.org"


def path_in(text):
    return re.search(r"^https://games\.example\.org(/\S+)", text, re.MULTILINE)[1]


def last_link(smtp):
    return path_in(smtp.messages[-1].get_content())


def addresses():
    return dict(EmailAddress.objects.values_list("email", "verified"))


def act(browser, action, email):
    return browser.post("/accounts/email/", {f"action_{action}": "", "email": email}, follow=True).text


def reset(client, link):
    form = client.get(link, follow=True).request["PATH_INFO"]
    return client.post(form, {"password1": NEW, "password2": NEW}, follow=True).text


def operators_link(name):
    out = StringIO()
    call_command("resetlink", name, stdout=out)
    return path_in(out.getvalue().splitlines()[-1])


def test_an_address_is_verified_by_a_button_behind_the_link_in_our_mail(client, db, smtp):
    page = client.post("/accounts/signup/", SIGN_UP, headers={"Host": "localhost"}, follow=True).text
    assert "We sent a mail to zoe@example.org." in page
    [mail] = smtp.messages
    assert mail["Subject"] == "Verify your address for Tablée"
    assert mail.get_content().split()[:2] + mail.get_content().split()[-1:] == ["Hello", "Zoé,", "Tablée"]
    assert b"//localhost" not in smtp.raw[0]
    elsewhere = Client()
    assert "Yes, verify this address" in elsewhere.get(last_link(smtp)).text
    assert addresses() == {"zoe@example.org": False}
    assert "zoe@example.org is verified." in elsewhere.post(last_link(smtp), follow=True).text
    assert addresses() == {"zoe@example.org": True}
    assert "This link has been used already" in elsewhere.post(last_link(smtp)).text


def test_opening_somebody_elses_link_logs_nobody_out(client, browser, smtp):
    client.post("/accounts/signup/", SIGN_UP)
    for link in (last_link(smtp), operators_link("Zoé")):
        browser.get(link, follow=True)
        assert browser.get("/settings/").status_code == 200


def test_the_old_address_stays_until_the_new_one_is_verified(browser, verified, smtp):
    act(browser, "add", "New@example.org")
    assert addresses() == {"ana@example.org": True, "new@example.org": False}
    browser.post(last_link(smtp))
    assert addresses() == {"new@example.org": True}
    assert User.objects.get().email == "new@example.org"


def test_addresses_can_be_removed_even_in_the_middle_of_a_change(browser, verified, smtp):
    act(browser, "add", "new@example.org")
    assert "ana@example.org is removed." in act(browser, "remove", "ana@example.org")
    act(browser, "remove", "new@example.org")
    assert (addresses(), User.objects.get().email) == ({}, "")


def test_two_accounts_cannot_verify_one_address(client, rival, verified, smtp):
    client.force_login(rival)
    act(client, "add", "ana@example.org")
    assert "Another account already has" in client.post(last_link(smtp), follow=True).text
    assert EmailAddress.objects.get(verified=True) == verified


@pytest.mark.parametrize("typed", ["ana@", "a" * 250 + "@example.org"], ids=["cut short", "too long"])
def test_a_bad_address_gets_a_sentence_and_stays_in_its_field(browser, typed):
    page = act(browser, "add", typed)
    assert 'id="id_email_error"' in page
    assert f'value="{typed}"' in page


def test_asking_again_at_once_says_to_wait(browser, smtp, time):
    act(browser, "add", "new@example.org")
    assert "No new mail was sent" in act(browser, "send", "new@example.org")
    time.jump(minutes=2)
    assert "We sent a mail" in act(browser, "send", "new@example.org")
    assert len(smtp.raw) == 2


def test_with_the_mail_server_dead_a_sign_up_succeeds_and_the_link_can_be_sent_later(client, db, smtp):
    smtp.stop()
    page = client.post("/accounts/signup/", SIGN_UP, follow=True).text
    assert "could not send the mail" in page
    assert "We sent" not in page
    smtp.start()
    assert "We sent a mail" in act(client, "send", "zoe@example.org")
    assert len(smtp.raw) == 1


def test_with_the_mail_server_dead_the_reset_page_says_so(client, verified, smtp):
    smtp.stop()
    page = client.post("/accounts/password/reset/", {"email": "ana@example.org"}).text
    assert "could not send the mail" in page
    assert 'value="ana@example.org"' in page


def test_an_address_that_is_refused_is_named_and_is_no_fault_of_the_site(browser, smtp, settings, caplog):
    with refusing("RCPT", "550 5.1.1 No such user") as server:
        settings.EMAIL_PORT = server.port
        page = act(browser, "add", "new@example.org")
    assert "Mail to new@example.org was refused. Check its spelling" in page
    assert "was not sent" not in caplog.text


def test_a_site_that_sends_no_mail_never_claims_to(client, db):
    page = client.post("/accounts/signup/", SIGN_UP, follow=True).text
    assert "This site sends no mail" in page
    assert "We sent" not in page
    assert "Send a new link" not in client.get("/accounts/email/").text
    for path in ("/accounts/password/reset/", "/accounts/password/reset/done/"):
        assert "Ask whoever runs it for a link" in client.get(path).text


def test_a_reset_by_mail_works_once_and_ends_logins_and_streams(client, browser, verified, smtp, dismissed):
    Client().post("/accounts/password/reset/", {"email": "ANA@example.org"}, headers={"Host": "localhost"})
    assert b"//localhost" not in smtp.raw[0]
    assert "Your new password is saved." in reset(client, last_link(smtp))
    assert User.objects.get().check_password(NEW)
    assert browser.get("/settings/").status_code == 302
    assert dismissed == [verified.user_id]
    assert "This link has been used already" in Client().get(last_link(smtp), follow=True).text


@pytest.mark.parametrize("email", ["ana@example.org", "nobody@example.org"])
def test_an_unverified_or_unknown_address_gets_no_reset_mail(client, verified, smtp, email):
    EmailAddress.objects.update(verified=False)
    page = client.post("/accounts/password/reset/", {"email": email}, follow=True).text
    assert "If that is the verified address of an account" in page
    assert smtp.raw == []


def test_the_operators_link_lets_in_somebody_who_has_no_address_and_used_up_their_tries(client, player):
    for _try in range(11):
        page = client.post("/accounts/login/", {"login": "ana", "password": "forgotten"}).text
    assert "Too many failed login attempts" in page
    link = operators_link("ANA")
    reset(client, link)
    assert client.post("/accounts/login/", {"login": "ana", "password": NEW}).url == "/"
    assert "This link has been used already" in Client().get(link, follow=True).text


def test_the_operators_link_lasts_three_days(client, player, time):
    link = operators_link("ana")
    time.jump(days=3, seconds=-5)
    assert "New password" in client.get(link, follow=True).text
    time.jump(seconds=10)
    assert "too old" in client.get(link, follow=True).text


def test_resetlink_says_when_nobody_has_the_name(player):
    with pytest.raises(CommandError, match="No account is named “anna”"):
        operators_link("anna")

"""Servers that refuse, are slow or have a certificate to check, and mail that is sent twice."""

import smtplib
import time as real_time
from threading import Event

import certifi
import pytest
from allauth.account.models import EmailAddress
from django.core.mail import send_mail

from accounts.mail.refused import blames_recipient
from accounts.mail.smtp import SmtpBackend, Unconfirmed, send_test
from accounts.models import MailServer, RefusedAddress
from games.models import Notice
from tests.harness.smtp import Smtp, refusing

TOLD = "Mail to your address was refused"


@pytest.mark.parametrize("step", ["RCPT", "DATA"])
def test_a_refused_player_is_tried_once_and_told_and_the_site_is_not_blamed(
    step, use, table, player, time, client, moderator, caplog
):
    with refusing(step, "550 5.1.1 No such user") as server:
        use(server)
        time.passes(days=3)
    assert server.tries == 2  # once for each player
    assert not [record for record in caplog.records if record.levelname != "INFO"]
    assert "@example.org" not in caplog.text
    client.force_login(player)
    assert TOLD in client.get("/").text
    client.force_login(moderator)
    desk = client.get("/admin/").text
    assert "No mail is failing" in desk
    assert "The addresses of 2 people refuse mail" in desk


@pytest.fixture
def refused(use, table, player, time, client):
    with refusing("RCPT", "550 Mailbox unavailable") as server:
        use(server)
        time.passes(minutes=5)
    client.force_login(player)
    assert "Try this address again" in client.get("/accounts/email/").text


@pytest.mark.parametrize("way", ["the same address", "another address"])
def test_a_refused_player_gets_the_waiting_turn_once_they_put_it_right(way, refused, use, time, client):
    with Smtp() as server:
        use(server)
        if way == "the same address":
            client.post("/settings/try-address-again/")
        else:
            client.post("/accounts/email/", {"email": "new@example.org", "action_add": ""})
            client.post(next(word for word in server.messages[0].get_content().split() if "://" in word))
        time.passes(hours=1)
    address = EmailAddress.objects.get(user__username="ana").email
    assert address == ("ana@example.org" if way == "the same address" else "new@example.org")
    assert "It is your turn." in server.messages_to(address)[-1].get_body("plain").get_content()
    assert TOLD not in client.get("/").text


@pytest.mark.parametrize(
    ("step", "answer"),
    [("MAIL", "550 5.1.0 Not you"), ("RCPT", "550 5.7.1 Relaying denied"), ("RCPT", "450 4.2.0 Greylisted")],
)
def test_a_refusal_of_the_site_or_for_now_is_tried_again_and_blames_no_player(step, answer, use, table, time):
    with refusing(step, answer) as server:
        use(server)
        time.passes(minutes=3)
    assert server.tries > 2
    assert not RefusedAddress.objects.exists()


@pytest.mark.parametrize(
    ("answer", "is_the_recipients"),
    [
        ("550 5.1.1 <a@b.org>: Recipient address rejected: User unknown in relay recipient table", True),
        ("550 <spam.sender@b.org> does not exist", True),
        ("550 5.2.1 The account is disabled", True),
        ("552 5.2.2 Over quota", True),
        ("553 5.1.3 Bad address syntax", True),
        ("550 relay not permitted", False),
        ("554 5.7.1 <a@b.org>: Access denied", False),
        ("550 5.1.1 <me@b.org>: Sender address rejected: User unknown", False),
        ("550 5.1.8 Domain not found", False),
        ("550 SMTP AUTH is required on this port", False),
        ("550 5.4.5 Too much mail today", False),
        ("530 Log in first", False),
        ("452 4.2.2 Mailbox full", False),
    ],
)
def test_an_answer_to_the_recipient_is_told_from_one_to_the_site(answer, is_the_recipients):
    error = smtplib.SMTPRecipientsRefused({"a@b.org": (int(answer[:3]), answer[4:].encode())})
    assert blames_recipient(error) is is_the_recipients


class SlowSmtp(Smtp):
    """It keeps each mail, and gives its answer only after `wait` has returned."""

    def __init__(self, wait, answer="250 OK"):
        super().__init__()
        self.wait, self.answer = wait, answer

    async def handle_DATA(self, server, session, envelope):
        await super().handle_DATA(server, session, envelope)
        await server.loop.run_in_executor(None, self.wait)
        return self.answer


@pytest.mark.thorough
def test_an_answer_that_comes_11_seconds_after_the_mail_is_heard(use):
    with SlowSmtp(lambda: real_time.sleep(11)) as server:
        use(server)
        send_test(MailServer.saved(), "ana@example.org")
    assert len(server.raw) == 1


def test_a_server_that_never_confirms_gets_one_copy(use, table, time, settings, caplog):
    settings.EMAIL_TIMEOUT, over = 1, Event()
    with SlowSmtp(over.wait) as server:
        try:
            use(server)
            time.passes(hours=1)
            assert len(server.raw) == 1
            # Only the test says that something is amiss.
            with pytest.raises(Unconfirmed):
                send_test(MailServer.saved(), "ana@example.org")
        finally:
            over.set()
    assert "without confirming it" in caplog.text


def test_a_retry_has_the_same_message_id(use, table, time):
    with SlowSmtp(lambda: None, "451 Try later") as server:
        use(server)
        time.passes(minutes=3)
    ids = [mail["Message-ID"] for mail in server.messages_to("ana@example.org")]
    assert len(ids) > len(set(ids)) == 1


def test_a_notice_that_a_restore_brings_back_has_another_message_id(use, table, time):
    backed_up = list(Notice.objects.all())
    with Smtp() as server:
        use(server)
        time.passes(minutes=3)
        Notice.objects.all().delete()
        Notice.objects.bulk_create(backed_up)
        time.passes(minutes=3)
    assert len({mail["Message-ID"] for mail in server.messages}) == len(server.raw) == 2


@pytest.fixture
def no_roots(tls, monkeypatch, tmp_path):
    """Python finds no certificate on the system, as with python.org's build for macOS."""
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))


def test_a_python_without_root_certificates_still_knows_the_public_authorities(no_roots):
    assert "ISRG Root X1" in str(SmtpBackend().ssl_context.get_ca_certs())


def test_a_python_without_root_certificates_delivers_to_a_server_on_mozillas_list(
    no_roots, tls, certificate, db, monkeypatch
):
    monkeypatch.setattr(certifi, "where", lambda: str(certificate))
    with Smtp(tls_context=tls, require_starttls=True) as server:
        MailServer.objects.create(pk=1, host="127.0.0.1", port=server.port)
        send_mail("Hello", "Hello", None, ["ana@example.org"])
    assert len(server.raw) == 1

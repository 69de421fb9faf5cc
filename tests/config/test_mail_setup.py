"""`EMAIL_URL`, `EMAIL_FROM` and `sendtestemail`, against real servers on loopback."""

import socket
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from config import environment
from tests.harness.smtp import Smtp, check_login

# aiosmtpd warns of its own `login_data` at every login.
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")

LOGIN = "me%40example.org:p%40ss%2Fw%3Ard%23+%25"


@pytest.fixture
def send(settings, monkeypatch):
    """Gives the command's one line, whether it succeeds or not."""

    def send(url, address="you@example.org", timeout=10):
        monkeypatch.setenv("EMAIL_URL", url)
        for name, value in environment.mail().items():
            setattr(settings, name, value)
        settings.TABLEE_SENDS_MAIL, settings.EMAIL_TIMEOUT = bool(url), timeout
        out = StringIO()
        try:
            call_command("sendtestemail", address, stdout=out)
        except CommandError as error:
            out.write(f"Failed: {error}")
        [line] = out.getvalue().splitlines()
        return line

    return send


def at(server, scheme="smtp", login=""):
    return f"{scheme}://{login}{'@' if login else ''}127.0.0.1:{server.port}"


@pytest.mark.parametrize("scheme", ["smtp", "smtp+tls", "smtp+ssl"])
def test_each_scheme_delivers_with_a_percent_encoded_login(send, tls, scheme):
    options = {
        "smtp": {},
        "smtp+tls": {"tls_context": tls, "require_starttls": True},
        "smtp+ssl": {"ssl_context": tls},
    }[scheme]
    with Smtp(authenticator=check_login, auth_require_tls=False, **options) as server:
        assert "accepted a mail" in send(at(server, scheme, LOGIN))
    assert [mail["To"] for mail in server.messages] == ["you@example.org"]


def test_no_email_url_is_named(send):
    assert "Failed: EMAIL_URL is not set" in send("")
    assert "Failed: EMAIL_URL names no SMTP server" in send("consolemail://")


def test_a_bad_address_is_named(send):
    assert "is not a mail address" in send("", address="you")


def test_an_unknown_host_is_named(send, monkeypatch):
    def fail(*args, **kwargs):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", fail)
    assert "The host smtp.invalid is unknown" in send("smtp://smtp.invalid")


def test_a_refused_connection_is_named(send):
    assert "refused the connection" in send(Smtp().url)


@pytest.mark.parametrize("scheme", ["smtp", "smtp+ssl"])
def test_a_timeout_is_named(send, scheme):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert "timed out" in send(f"{scheme}://127.0.0.1:{silent.getsockname()[1]}", timeout=0.2)


@pytest.mark.parametrize(
    ("scheme", "cause"), [("smtp+ssl", "does not start with TLS"), ("smtp+tls", "offers no STARTTLS")]
)
def test_tls_against_a_plain_port_is_named(send, scheme, cause):
    with Smtp() as server:
        assert cause in send(at(server, scheme))


def test_starttls_against_a_tls_port_is_named(send, tls):
    with Smtp(ssl_context=tls) as server:
        assert "use smtp+ssl://" in send(at(server, "smtp+tls"), timeout=0.3)


@pytest.mark.parametrize("login", ["", LOGIN])
def test_plain_against_a_server_that_wants_starttls_is_named(send, tls, login):
    with Smtp(tls_context=tls, require_starttls=True) as server:
        assert "smtp+tls://" in send(at(server, login=login))


def test_a_bad_certificate_is_named(send, tls, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with Smtp(tls_context=tls) as server:
        assert "certificate of 127.0.0.1 is not trusted (self" in send(at(server, "smtp+tls"))


@pytest.mark.parametrize(
    ("login", "cause"),
    [("me:hunter2", "The login was refused (535"), ("", "wants a login"), ("me:hunter2é", "outside ASCII")],
)
def test_a_bad_login_is_named_without_its_password(send, tls, login, cause):
    with Smtp(tls_context=tls, authenticator=check_login, auth_required=True) as server:
        line = send(at(server, "smtp+tls", login))
    assert cause in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("MAIL", "Set EMAIL_FROM"),
        ("RCPT", "recipient you@example.org was refused"),
        ("DATA", "refused the mail"),
    ],
)
def test_a_refusal_is_named_with_the_servers_reason(send, step, cause):
    async def refuse(*args):
        return "550-Not\r\n550 today"

    server = Smtp()
    setattr(server, f"handle_{step}", refuse)
    with server:
        line = send(server.url)
    assert cause in line
    assert "550 Not today" in line


@pytest.mark.parametrize(("scheme", "port"), [("smtp", 25), ("smtp+tls", 587), ("smtp+ssl", 465)])
def test_each_scheme_has_its_usual_port(monkeypatch, scheme, port):
    monkeypatch.setenv("EMAIL_URL", f"{scheme}://smtp.example.org")
    assert environment.mail()["EMAIL_PORT"] == port


@pytest.mark.parametrize("url", ["smtp://", "smtp://me:a/b@example.org", "smtp://me:12#b@example.org"])
def test_a_url_that_would_be_misread_stops_the_command(monkeypatch, url):
    monkeypatch.setenv("EMAIL_URL", url)
    with pytest.raises(SystemExit, match="EMAIL_URL is not understood"):
        environment.mail()


@pytest.mark.parametrize(
    ("email_from", "user", "site", "sender"),
    [
        ("Tablée <a@example.org>", "me@example.org", "https://example.org", "Tablée <a@example.org>"),
        ("", "me@example.org", "https://example.org", "me@example.org"),
        ("", "apikey", "https://games.example.org:8443", "tablee@games.example.org"),
        ("", None, "http://[::1]:8000", "tablee@localhost"),
    ],
)
def test_the_sender_is_email_from_or_the_user_or_the_site(monkeypatch, email_from, user, site, sender):
    monkeypatch.setenv("EMAIL_FROM", email_from)
    assert environment.mail_sender(user, site) == sender


@pytest.mark.parametrize("email_from", ["Tablée", "a@example.org, b@example.org", "A\nB <a@example.org>"])
def test_a_malformed_sender_stops_the_command(monkeypatch, email_from):
    monkeypatch.setenv("EMAIL_FROM", email_from)
    with pytest.raises(SystemExit, match="EMAIL_FROM is not understood"):
        environment.mail_sender(None, "https://example.org")

"""A real SMTP server on loopback, which keeps what it is sent."""

import email
import email.policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.harness.waiting import spare_port

USER, SECRET = "me@example.org", "p@ss/w:rd#+%"


def check_login(server, session, envelope, mechanism, given):
    return AuthResult(success=tuple(given) == (USER.encode(), SECRET.encode()), handled=False)


class Smtp:
    """`options` go to aiosmtpd, for TLS or a login. A subclass may add `handle_…` hooks that refuse mail."""

    def __init__(self, **options):
        self.port = spare_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.raw = []
        self._options = options
        self._controller = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self):
        # A controller closes its event loop when it stops, so each start needs a new one.
        self._controller = Controller(
            self, hostname="127.0.0.1", port=self.port, server_hostname="localhost", **self._options
        )
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    @property
    def messages(self):
        return [_parsed(raw) for raw in self.raw]

    def messages_to(self, address, skip=0):
        to = f"\r\nTo: {address}\r\n".encode()
        return [_parsed(raw) for raw in [raw for raw in self.raw if to in raw][skip:]]

    async def handle_DATA(self, server, session, envelope):
        self.raw.append(envelope.original_content)
        return "250 OK"


def refusing(step, answer, **options):
    """A server that gives this answer to MAIL, RCPT or DATA. Its `tries` count how often."""

    async def refuse(*args):
        server.tries += 1
        return answer

    server = Smtp(**options)
    server.tries = 0
    setattr(server, f"handle_{step}", refuse)
    return server


def _parsed(raw):
    return email.message_from_bytes(raw, policy=email.policy.default)

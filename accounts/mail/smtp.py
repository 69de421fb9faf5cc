"""Django's SMTP backend, with root certificates of its own and more patience at the end of a mail."""

import logging
import smtplib
import ssl
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import certifi
from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends import smtp
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from accounts.mail.server import Encryption, MailServer

# A server may scan a mail before it confirms it, so that answer gets this many times the usual wait.
PATIENCE = 3
_SEND_THE_MAIL = 354

logger = logging.getLogger(__name__)


class Unconfirmed(smtplib.SMTPException):
    """The server was given the whole mail, and then said nothing."""


class _Patient(smtplib.SMTP):
    _last_code = 0

    def getreply(self) -> tuple[int, bytes]:
        ends_a_mail, self._last_code = self._last_code == _SEND_THE_MAIL, 0
        if self.sock:
            self.sock.settimeout(self.timeout * (PATIENCE if ends_a_mail else 1))
        try:
            self._last_code, text = super().getreply()
        except smtplib.SMTPServerDisconnected as error:
            if ends_a_mail and isinstance(error.__context__, TimeoutError):
                raise Unconfirmed from error
            raise
        return self._last_code, text


class _PatientOverTls(_Patient, smtplib.SMTP_SSL):
    pass


class SmtpBackend(smtp.EmailBackend):
    @classmethod
    def to(cls, server: MailServer, **options: Any) -> "SmtpBackend":
        return cls(
            host=server.host,
            port=server.port,
            username=server.username,
            password=server.password,
            use_tls=server.encryption == Encryption.STARTTLS,
            use_ssl=server.encryption == Encryption.TLS,
            **options,
        )

    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _PatientOverTls if self.use_ssl else _Patient

    @cached_property
    def ssl_context(self) -> ssl.SSLContext:
        """Trusts Mozilla's authorities beside the system's, since python.org's macOS build finds none."""
        context = ssl.create_default_context()
        context.load_verify_locations(certifi.where())
        return context

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        sent = 0
        for message in email_messages:
            try:
                sent += self.send_confirmed(message)
            except Unconfirmed:
                # Such a server usually delivers the mail, and would deliver each retry too (RFC 1047).
                logger.warning("The mail server took a mail without confirming it. It is not sent again.")
                sent += 1
        return sent

    def send_confirmed(self, message: EmailMessage) -> int:
        try:
            return super().send_messages([message])
        finally:
            # A failed login leaves the connection open.
            with suppress(OSError):
                self.close()


def send_test(server: MailServer, address: str) -> None:
    """Raises `OSError` or `ValueError`, which `trouble.explain` puts into words."""
    body = _("The site at %(url)s can send mail.") % {"url": settings.SITE_URL}
    mail = EmailMessage(_("A test from Tablée"), f"{body}\n\nTablée\n", server.from_address, [address])
    SmtpBackend.to(server).send_confirmed(mail)

"""The mail server: the one that `EMAIL_URL` names, or else the one that the owner saved at the desk."""

from django.conf import settings
from django.core.cache import caches
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.mail.senders import usual_sender

_LAST_ANSWER = "has-mail-server"


class Encryption(models.TextChoices):
    STARTTLS = "starttls", _("STARTTLS, usually on port 587")
    TLS = "tls", _("SSL/TLS, usually on port 465")
    NONE = "none", _("None, only for a server on this computer")


USUAL_PORTS: dict[str, int] = {Encryption.STARTTLS: 587, Encryption.TLS: 465, Encryption.NONE: 25}


class MailServer(models.Model):
    """There is one row, or none. Each mail reads it, so a change reaches every process at once."""

    ONLY_ROW = 1

    host = models.CharField(max_length=253)
    port = models.PositiveIntegerField()
    encryption = models.CharField(max_length=10, choices=Encryption, default=Encryption.STARTTLS)
    username = models.CharField(max_length=254, blank=True)
    # The password is stored as it is, since the site has to give it to the server.
    password = models.CharField(max_length=500, blank=True)
    sender = models.CharField(max_length=254, blank=True)

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"

    @classmethod
    def saved(cls) -> "MailServer | None":
        return cls.objects.filter(pk=cls.ONLY_ROW).first()

    @classmethod
    def of_environment(cls) -> "MailServer | None":
        """Gives a value that is never saved, or None if `EMAIL_URL` names no SMTP server."""
        if settings.EMAIL_BACKEND != "accounts.mail.smtp.SmtpBackend":
            return None
        starting_plain = Encryption.STARTTLS if settings.EMAIL_USE_TLS else Encryption.NONE
        return cls(
            host=settings.EMAIL_HOST,
            port=settings.EMAIL_PORT,
            encryption=Encryption.TLS if settings.EMAIL_USE_SSL else starting_plain,
            username=settings.EMAIL_HOST_USER or "",
            password=settings.EMAIL_HOST_PASSWORD or "",
            sender=settings.DEFAULT_FROM_EMAIL,
        )

    @property
    def is_of_environment(self) -> bool:
        return self.pk is None

    @property
    def from_address(self) -> str:
        return settings.TABLEE_EMAIL_FROM or self.sender or usual_sender(self.username, settings.SITE_URL)


def sends_mail() -> bool:
    if settings.TABLEE_SENDS_MAIL:
        return True
    is_saved = MailServer.objects.exists()
    caches["process"].set(_LAST_ANSWER, is_saved, timeout=None)
    return is_saved


def sent_mail_lately() -> bool:
    """Gives this process's last answer to `sends_mail`, with no query. The heartbeat keeps it fresh."""
    return settings.TABLEE_SENDS_MAIL or bool(caches["process"].get(_LAST_ANSWER))

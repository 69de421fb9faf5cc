"""Invitations to a mail address. Nothing here says whether an address has an account."""

import secrets
from hashlib import sha256

from django.conf import settings
from django.db import models
from django.utils import timezone


def new_key() -> str:
    return secrets.token_urlsafe(24)


def digest_of(address: str) -> str:
    """A change of case, or a tag after a plus, reaches the same mailbox, and so gets round no refusal."""
    local, _at, domain = address.lower().rpartition("@")
    return sha256(f"{local.partition('+')[0]}@{domain}".encode()).hexdigest()


class Mailbox(models.Model):
    """It is kept for good, so that the link in any old mail still works. It holds no address."""

    digest = models.CharField(max_length=64, unique=True)
    key = models.CharField(max_length=32, unique=True, default=new_key)
    refuses_invitations = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"mailbox {self.pk}"


class MailInvitation(models.Model):
    """It is kept for a few days, sent or not, to count against the limits."""

    match = models.ForeignKey("games.Match", models.CASCADE, related_name="mail_invitations")
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="mail_invitations")
    mailbox = models.ForeignKey(Mailbox, models.CASCADE, related_name="invitations")
    address = models.EmailField()
    language = models.CharField(max_length=10)  # the host's
    mail_key = models.CharField(max_length=32, default=new_key)  # so that a retry has the same Message-ID
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(
        null=True, default=timezone.now, db_index=True
    )  # None once it is dealt with
    sent_at = models.DateTimeField(null=True)
    failures = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "address"], name="one_invitation_an_address")]

    def __str__(self) -> str:
        return f"an invitation to {self.match_id}"

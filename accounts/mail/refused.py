"""Addresses that the mail server refuses for good, as opposed to faults of the site's own."""

import re
import smtplib

from django.db import models

# RFC 3463 gives these to an unknown, disabled or full mailbox. 5.1.7 and 5.1.8 are about the sender.
_OF_THE_MAILBOX = re.compile(r"5\.(1\.([1-46]|10)|2\.[12])\b")
# Many servers wait for the recipient before they turn down the site's login, its sender or its mail.
_OF_THE_SITE = re.compile(
    r"\b5\.(1\.[78]|[367]\.\d+|4\.5)\b"
    r"|relay|sender|\bfrom\b|send ?as|auth|log ?in|verif|tls|helo|spam|virus|block|blacklist|limit|quota",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"\S+@\S+")


class RefusedAddress(models.Model):
    """No notice is mailed to it, and its player is told so. The row goes with the address."""

    address = models.OneToOneField("account.EmailAddress", models.CASCADE, related_name="refusal")

    def __str__(self) -> str:
        return f"refusal of address {self.address_id}"

    @classmethod
    def of(cls, user_id: int) -> models.QuerySet["RefusedAddress"]:
        return cls.objects.filter(address__user=user_id)


def blames_recipient(error: Exception) -> bool:
    """Says whether the server refused this recipient for good, and would take the site's other mail."""
    match error:
        case smtplib.SMTPRecipientsRefused():
            code, text = next(iter(error.recipients.values()))
            is_final = code in (501, 550, 551, 552, 553, 554, 556)
        case smtplib.SMTPDataError():
            code, text = error.smtp_code, _as_bytes(error.smtp_error)
            is_final = code == 550
        case _:
            return False
    # The answer may quote an address, which can hold any word.
    answer = _ADDRESS.sub("", text.decode(errors="replace"))
    names_mailbox = _OF_THE_MAILBOX.match(answer) and "sender" not in answer.lower()
    return is_final and bool(names_mailbox or not _OF_THE_SITE.search(answer))


def _as_bytes(text: bytes | str) -> bytes:
    return text.encode() if isinstance(text, str) else text

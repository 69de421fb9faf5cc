"""Where mail goes on a site that sends none."""

import secrets
from collections.abc import Sequence

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone


class FolderBackend(BaseEmailBackend):
    """One file for each mail, which any mail program opens, and a line on the console."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        folder = settings.TABLEE_DATA / "mail"
        folder.mkdir(exist_ok=True)
        for message in email_messages:
            file = folder / f"{timezone.now():%Y%m%d-%H%M%S}-{secrets.token_hex(4)}.eml"
            file.write_bytes(message.message().as_bytes())
            print(f"Mail to {', '.join(message.to)!r} was not sent, but written to {file}", flush=True)
        return len(email_messages)

from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

from accounts.mail.server import MailServer
from accounts.mail.smtp import SmtpBackend
from config.mail.folder import FolderBackend


class DeskBackend(BaseEmailBackend):
    """Sends through the server that the owner saved at the desk, and to the folder while there is none."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        if (server := MailServer.saved()) is None:
            return FolderBackend().send_messages(email_messages)
        for message in email_messages:
            message.from_email = server.from_address
        return SmtpBackend.to(server, fail_silently=self.fail_silently).send_messages(email_messages)

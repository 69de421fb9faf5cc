from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.core.validators import validate_email

from accounts.mail.server import MailServer
from accounts.mail.smtp import send_test
from accounts.mail.trouble import explain

EXAMPLE = "smtp+tls://user:password@smtp.example.org:587"


class Command(BaseCommand):
    help = "Sends a test mail, or says in one line why it cannot."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("address")

    def handle(self, *args: Any, address: str, **options: Any) -> None:
        try:
            validate_email(address)
        except ValidationError as error:
            raise CommandError(f"{address!r} is not a mail address.") from error
        server = _of_environment() if settings.TABLEE_SENDS_MAIL else _of_desk()
        try:
            send_test(server, address)
        except (OSError, ValueError) as error:
            raise CommandError(explain(error, server, address).sentence) from error
        self.stdout.write(
            f"{server.host} accepted a mail from {server.from_address} to {address}. "
            "If it does not arrive, look among the spam."
        )


def _of_environment() -> MailServer:
    if server := MailServer.of_environment():
        return server
    raise CommandError(f"EMAIL_URL names no SMTP server, so this site sends no mail. Set it like {EXAMPLE}")


def _of_desk() -> MailServer:
    try:
        server = MailServer.saved()
    except Exception as error:
        # The command answers in one line even on a site that was never started, and so has no tables.
        cause = str(error).strip().partition("\n")[0]
        raise CommandError(
            f"EMAIL_URL is not set, and the desk's mail form cannot be read ({cause}). Start the site first."
        ) from error
    if server:
        return server
    raise CommandError(
        "EMAIL_URL is not set and the desk's mail form is empty, so this site sends no mail. "
        f"Fill in the form, or set it like {EXAMPLE}"
    )

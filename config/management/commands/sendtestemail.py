from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core import mail
from django.core.exceptions import ValidationError
from django.core.mail.backends import smtp
from django.core.management import BaseCommand, CommandError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from config.mail.trouble import explain


class Command(BaseCommand):
    help = "Sends a test mail, or says in one line why it cannot."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("address")

    def handle(self, *args: Any, address: str, **options: Any) -> None:
        try:
            validate_email(address)
        except ValidationError as error:
            raise CommandError(f"{address!r} is not a mail address.") from error
        connection = mail.get_connection()
        if not (settings.TABLEE_SENDS_MAIL and isinstance(connection, smtp.EmailBackend)):
            state = "names no SMTP server" if settings.TABLEE_SENDS_MAIL else "is not set"
            raise CommandError(
                f"EMAIL_URL {state}, so this site sends no mail. "
                "Set it like smtp+tls://user:password@smtp.example.org:587"
            )
        body = _("The site at %(url)s can send mail.") % {"url": settings.SITE_URL}
        try:
            mail.send_mail(
                _("A test from Tablée"), f"{body}\n\nTablée\n", None, [address], connection=connection
            )
        except (OSError, ValueError) as error:
            raise CommandError(explain(error)) from error
        finally:
            # A failed login leaves the connection open.
            with suppress(OSError):
                connection.close()
        self.stdout.write(
            f"{settings.EMAIL_HOST} accepted a mail from {settings.DEFAULT_FROM_EMAIL} to {address}. "
            "If it does not arrive, look among the spam."
        )

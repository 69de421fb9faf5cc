from argparse import ArgumentParser
from typing import Any

from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, call_command
from django.core.validators import validate_email
from django.db import connection, transaction

from accounts.models import Token, User
from config.database import schema


class Command(BaseCommand):
    help = "Makes an account. The last line that it prints is an API token."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--email", default="", help="counted as verified")
        parser.add_argument("--password", help="without one, the account can only use its token")
        parser.add_argument("--moderator", action="store_true")

    def handle(
        self, *args: Any, name: str, email: str, password: str | None, moderator: bool, **options: Any
    ) -> None:
        schema.refuse_newer_database()
        if User._meta.db_table not in connection.introspection.table_names():
            call_command("migrate", interactive=False, verbosity=0)
        email = email.strip().lower()
        try:
            with transaction.atomic():
                user = User.objects.create_user(
                    User.objects.free_name(name), email, password, is_staff=moderator
                )
                if email:
                    _verify_address(user, email)
                token = Token.objects.issue(user, "adduser")
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        self.stdout.write(f"Made the account {user.username}. Its API token is:")
        self.stdout.write(token)


def _verify_address(user: User, email: str) -> None:
    validate_email(email)
    if EmailAddress.objects.filter(email=email, verified=True).exists():
        raise ValidationError("Another account already has this address.")
    EmailAddress.objects.create(user=user, email=email, verified=True, primary=True)

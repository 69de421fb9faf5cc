from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from accounts.login.links import reset_link
from accounts.models import User
from config.database import schema


class Command(BaseCommand):
    help = "Prints a one-time link with which a player sets a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        schema.refuse_newer_database()
        if User._meta.db_table not in connection.introspection.table_names():
            raise CommandError("This site has no accounts yet. Check TABLEE_DATA and DATABASE_URL.")
        user = User.objects.named(name)
        if user is None:
            raise CommandError(f"No account is named “{name}”.")
        if not user.is_active:
            raise CommandError(f"The account {user.username} is closed, so a new password would not open it.")
        days = settings.PASSWORD_RESET_TIMEOUT // (24 * 60 * 60)
        self.stdout.write(f"Give this link to {user.username} alone. It works once, within {days} days:")
        self.stdout.write(reset_link(user))

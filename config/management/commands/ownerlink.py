from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from accounts.login import ownership
from accounts.models import User
from config.database import schema


class Command(BaseCommand):
    help = "Prints a one-time link that makes the owner's account, while the site has no owner."

    def handle(self, *args: Any, **options: Any) -> None:
        schema.refuse_newer_database()
        if User._meta.db_table not in connection.introspection.table_names():
            call_command("migrate", interactive=False, verbosity=0)
        if owner := ownership.owner():
            raise CommandError(
                f"{owner.username} owns this site. For a lost password: tablee resetlink {owner.username}"
            )
        self.stdout.write(
            "Open this link to become the site's owner. It works once, and older ones no longer do:"
        )
        self.stdout.write(ownership.new_link())

"""The `tablee` command, which is also `manage.py`."""

import os
import sys
from io import TextIOWrapper

from django.conf import settings
from django.core.management import execute_from_command_line, load_command_class

# The site's settings would make a data folder, and refuse a wrong DATABASE_URL.
NEED_NO_SITE = ("verify",)


def main() -> None:
    # A name or a quotation mark that the console cannot encode must not stop a command.
    if isinstance(sys.stdout, TextIOWrapper) and sys.stdout.errors in ("strict", "surrogateescape"):
        sys.stdout.reconfigure(errors="replace")
    if sys.argv[1:] and sys.argv[1] in NEED_NO_SITE:
        settings.configure()
        load_command_class("config", sys.argv[1]).run_from_argv(sys.argv)
    else:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
        execute_from_command_line(sys.argv)

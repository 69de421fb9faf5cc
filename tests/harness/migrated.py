"""Migrating takes longer than most tests, so each process does it once, and its sites start from a copy."""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def migrate(database_url=""):
    """Gives the data folder."""
    folder = tempfile.mkdtemp(prefix="tablee-migrated-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    own = {"TABLEE_DATA": folder, "DATABASE_URL": database_url, "DJANGO_SETTINGS_MODULE": "config.settings"}
    command = [sys.executable, ROOT / "manage.py", "migrate", "--verbosity", "0", "--skip-checks"]
    subprocess.run(command, env=os.environ | own, check=True)
    return Path(folder)


@cache
def _sqlite_files():
    return list(migrate().glob("tablee.sqlite3*"))


def copy_sqlite_to(data):
    data.mkdir(mode=0o700, exist_ok=True)
    for file in _sqlite_files():
        shutil.copy(file, data)

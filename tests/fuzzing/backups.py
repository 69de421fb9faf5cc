"""Whatever the file, `tablee restore` takes it or says what is wrong."""

import gzip
import json
import sys
from contextlib import suppress
from functools import cache
from io import BytesIO
from itertools import islice

import atheris
from django.conf import settings
from django.db import transaction

from tests.fuzzing.edits import edited, open_stored_site

with atheris.instrument_imports(include=["config.backups"]):
    open_stored_site()
    from config.backups import restoring
    from config.backups.file import WrongBackup
    from config.backups.saving import back_up


def short_backup():
    """Its lines, with the first row of each table."""
    back_up(path := settings.TABLEE_DATA / "whole.backup")
    lines = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
    heading, rows = next(lines), []
    for table in heading["tables"]:
        rows += list(islice(lines, table["rows"]))[:1]
        table["rows"] = min(table["rows"], 1)
    return json.dumps([heading, *rows])


def packed(lines):
    return gzip.compress("".join(f"{json.dumps(line)}\n" for line in lines).encode(), 1, mtime=0)


def try_one(data):
    bytes_ = atheris.FuzzedDataProvider(data)
    match bytes_.ConsumeIntInRange(0, 7):
        case 0:
            data = gzip.compress(data)
        case 1:
            good = packed(json.loads(BACKUP))
            at = bytes_.ConsumeIntInRange(0, len(good))
            data = good[:at] + bytes_.ConsumeBytes(4) + good[at + bytes_.ConsumeIntInRange(0, 8) :]
        case _:
            data = packed(edited(BACKUP, bytes_))
    with suppress(WrongBackup), transaction.atomic():
        restoring.restore(BytesIO(data))
        transaction.set_rollback(True)


BACKUP = short_backup()
# Making the tables takes seconds, so each try fills those that are there, and is rolled back.
restoring._check_site_is_empty = restoring._make_tables = lambda *migrations: None
restoring.MigrationLoader = cache(restoring.MigrationLoader)
restoring.schema.known = cache(restoring.schema.known)
_models_at = cache(restoring.models_at)
restoring.models_at = lambda migrations: _models_at(tuple(migrations))
atheris.Setup(sys.argv, try_one)
atheris.Fuzz()

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from config import environment
from config.backups import file
from config.backups.contents import columns_of, models_at
from config.backups.progress import BACKING_UP, Progress
from config.database import schema

ROWS_AT_ONCE = 500


def back_up(path: Path, progress: Progress | None = None) -> file.Heading:
    progress = progress or Progress()
    with _one_moment():
        if not (migrations := schema.applied()):
            raise file.WrongBackup("There is no site here yet. Check TABLEE_DATA and DATABASE_URL.")
        schema.refuse_newer_database()
        models = models_at(migrations)
        heading = file.Heading(
            tablee_backup=file.FORMAT,
            version=settings.TABLEE_VERSION,
            made_at=timezone.now(),
            secret_key="" if environment.text("SECRET_KEY") else settings.SECRET_KEY,
            migrations=sorted(migrations),
            tables=[
                file.Table(label, columns_of(model), model._base_manager.count())
                for label, model in models.items()
            ],
        )
        rows = (
            row
            for table in heading.tables
            for row in models[table.model]
            ._base_manager.order_by("pk")
            .values_list(*table.columns)
            .iterator(ROWS_AT_ONCE)
        )
        progress.begin(BACKING_UP, heading.rows)
        file.write(path, heading, progress.counting(rows))
    return heading


@contextmanager
def _one_moment() -> Iterator[None]:
    """Every query sees the same moment, and play goes on. On SQLite, `atomic` would take the write lock."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield

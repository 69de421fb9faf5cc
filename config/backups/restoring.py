import time
from collections.abc import Collection, Iterable
from itertools import islice
from typing import Any, BinaryIO

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from config.backups.contents import columns_of, fields_of, models_at
from config.backups.file import Flaw, Heading, Reader, WrongBackup, damaged, newer
from config.backups.progress import CHECKING, RESTORING, Progress
from config.database import schema
from games.play.outages import OwnHeartbeat

ROWS_AT_ONCE = 500
# A site that was only started has rows of its own, such as its settings. These are what somebody would miss.
_WITH_DATA = ("accounts_user", "games_match")


def restore(file: BinaryIO, progress: Progress) -> Heading:
    """A site that is running sees the backup all at once, and never with an older release's tables."""
    _check_site_is_empty()
    models = check(file, progress)
    reader = Reader(file)
    progress.begin(RESTORING, reader.heading.rows)
    # SQLite changes tables in a transaction only if its checks were off before it. They are made at the end.
    with connection.constraint_checks_disabled(), transaction.atomic():
        _check_site_is_empty()
        _drop_tables()
        locked_at = time.monotonic()
        _migrate(reader.heading.migrations)
        try:
            for table in reader.heading.tables:
                _fill(models[table.model], table.columns, progress.counting(reader.rows(table)))
            reader.check_end()
            connection.check_constraints()
        except (IntegrityError, DataError, ValidationError, ValueError, TypeError, OverflowError) as error:
            # The error's own text is left out, since it quotes the row.
            raise damaged(f"its rows do not fit: {type(error).__name__}") from error
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
                cursor.execute(statement)
        _migrate(schema.known())
        # A web process trusts its last heartbeat for this long. Until then it would see no outage since the
        # backup, and would time everybody out. It can write no other while the tables are locked.
        time.sleep(max(0, locked_at + OwnHeartbeat.FRESH_FOR.total_seconds() - time.monotonic()))
    return reader.heading


def check(file: BinaryIO, progress: Progress | None = None) -> dict[str, type[Model]]:
    """Reads the whole backup, and touches no database."""
    reader = Reader(file)
    heading, graph = reader.heading, MigrationLoader(None).graph
    progress = progress or Progress()
    progress.begin(CHECKING, heading.rows)
    for table in heading.tables:
        for _row in progress.counting(reader.rows(table)):
            pass
    reader.check_end()
    if schema.is_newer(heading.migrations):
        raise newer()
    if {step for last in heading.migrations for step in graph.forwards_plan(last)} != set(heading.migrations):
        raise damaged("its migrations have a gap")
    models = models_at(heading.migrations)
    expected = [(label, columns_of(model)) for label, model in models.items()]
    if not models or [(table.model, table.columns) for table in heading.tables] != expected:
        raise damaged("its tables are not those of its release")
    return models


def _check_site_is_empty() -> None:
    tables = connection.introspection.table_names()
    schema.refuse_newer_database()
    with connection.cursor() as cursor:
        for table in set(_WITH_DATA).intersection(tables):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                raise WrongBackup(
                    "This site already has players or matches. Restore into a new TABLEE_DATA or database.",
                    Flaw.SITE_IN_USE,
                )


def _drop_tables() -> None:
    """Only Tablée's own tables are dropped, since a database may be shared."""
    state = MigrationLoader(None).project_state(list(schema.applied()))
    ours = {model._meta.db_table for model in state.apps.get_models(include_auto_created=True)}
    with connection.cursor() as cursor:
        for table in (ours | {"django_migrations"}).intersection(connection.introspection.table_names()):
            cursor.execute(f'DROP TABLE "{table}" {"" if connection.vendor == "sqlite" else "CASCADE"}')


def _migrate(migrations: Collection[schema.Migration]) -> None:
    def after_each(event: str, *details: object) -> None:
        # PostgreSQL alters no table whose rows still have checks that wait for the commit.
        if event == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, after_each)
    whole = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate([], [(step, False) for step, _ in whole if (step.app_label, step.name) in migrations])


def _fill(model: type[Model], columns: list[str], rows: Iterable[list[Any]]) -> None:
    fields = fields_of(model)
    # A migration may have made rows, which the backup has too.
    with connection.cursor() as cursor:
        cursor.execute(f'DELETE FROM "{model._meta.db_table}"')
    objects = (
        model(**{column: fields[column].to_python(value) for column, value in zip(columns, row, strict=True)})
        for row in rows
    )
    while batch := list(islice(objects, ROWS_AT_ONCE)):
        model._base_manager.bulk_create(batch)

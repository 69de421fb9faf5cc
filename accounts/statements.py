"""The SQL of every move. The ORM would build it anew each time, which costs more than running it."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, JSONField, Model, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

M = TypeVar("M", bound=Model)


class Lookup(Generic[M]):
    """The rows that have one value, a string or an integer, in one field. It honours `select_related`."""

    def __init__(self, rows: Callable[[], QuerySet[M]], field: str = "pk") -> None:
        self._rows, self._field = rows, field

    def all(self, value: str | int) -> list[M]:
        sql, read = self._compiled
        return read(_execute(sql, [value]))

    def first(self, value: str | int) -> M | None:
        return next(iter(self.all(value)), None)

    @cached_property
    def _compiled(self) -> tuple[str, Callable[[list[Any]], list[M]]]:
        """What Django's `ModelIterable` does, with all that does not depend on the rows done once."""
        rows = self._rows().filter(**{self._field: 0})
        compiler: Any = rows.query.get_compiler(rows.db)
        sql, [_only_parameter] = compiler.as_sql()
        columns = [column for column, *_ in compiler.select]
        own = [columns[place].target.attname for place in compiler.klass_info["select_fields"]]
        converters = compiler.get_converters(columns) | {
            place: ([_from_json], column)
            for place, column in enumerate(columns)
            if isinstance(column.target, JSONField)
        }
        relations = get_related_populators(compiler.klass_info, compiler.select, rows.db)
        model, database = rows.model, rows.db

        def read(fetched: list[Any]) -> list[M]:
            found = []
            for row in compiler.apply_converters(fetched, converters):
                found.append(model.from_db(database, own, row[: len(own)]))
                for relation in relations:
                    relation.populate(row, found[-1])
            return found

        return sql, read


def insert(row: Model) -> None:
    """The row does not learn the id that it gets."""
    _execute(_insertion(type(row)), _values(row))


def update(row: Model, only: tuple[str, ...] = ()) -> None:
    _execute(_updating(type(row), only), [*_values(row, only), row.pk])


@cache
def _insertion(model: type[Model]) -> str:
    columns = [f'"{field.column}"' for field in _fields(model)]
    places = ["%s"] * len(columns)
    return f'INSERT INTO "{model._meta.db_table}" ({", ".join(columns)}) VALUES ({", ".join(places)})'


@cache
def _updating(model: type[Model], only: tuple[str, ...]) -> str:
    columns = ", ".join(f'"{field.column}" = %s' for field in _fields(model, only))
    return f'UPDATE "{model._meta.db_table}" SET {columns} WHERE "{model._meta.pk.column}" = %s'


@cache
def _fields(model: type[Model], only: tuple[str, ...] = ()) -> "list[Field[Any, Any]]":
    fields = model._meta.concrete_fields
    return [field for field in fields if (field.name in only if only else not field.primary_key)]


def _values(row: Model, only: tuple[str, ...] = ()) -> list[Any]:
    connection, fields = connections[DEFAULT_DB_ALIAS], _fields(type(row), only)
    return [_to_database(field, getattr(row, field.attname), connection) for field in fields]


# Most of a match is JSON, which msgspec writes and reads several times as fast as the field would.
def _to_database(field: "Field[Any, Any]", value: Any, connection: Any) -> Any:
    if value is not None and isinstance(field, JSONField):
        return msgspec.json.encode(value).decode()
    return field.get_db_prep_save(value, connection)


def _from_json(text: str | None, column: Any, connection: Any) -> Any:
    return None if text is None else msgspec.json.decode(text)


def _execute(sql: str, parameters: Sequence[Any]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    kept_for = getattr(connection, "cursor_kept_for", None)
    with nullcontext(kept_for(sql)) if kept_for else connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall() if sql.startswith("SELECT") else []

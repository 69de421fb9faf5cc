"""What the benchmark does in a site's own database."""

import time
from collections.abc import Callable
from statistics import median
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Model
from django.test import Client

from accounts.models import Token, User
from games.models import Match, Move, Seat, Status
from games.play.timers import sweep

RUNNING_ONE_IN = 20


@transaction.atomic
def log_in(count: int) -> list[tuple[str, str]]:
    """The session and the API token of so many new accounts."""
    keys = []
    for number in range(count):
        user, browser = User.objects.create_user(f"player{number:03}"), Client()
        browser.force_login(user)
        keys.append((browser.cookies[settings.SESSION_COOKIE_NAME].value, Token.objects.issue(user, "bench")))
    return keys


def store_copies(finished_id: str, running_id: str, count: int) -> None:
    """Each has its seats and its latest step. All players share the finished ones, and half the running."""
    running, users = count // RUNNING_ONE_IN, list(User.objects.order_by("pk").values_list("pk", flat=True))
    with transaction.atomic():
        _copy_match(finished_id, "f", count - running, users)
        _copy_match(running_id, "r", running, users[len(users) // 2 :])
    with connection.cursor() as cursor:
        # As autovacuum would have, had the matches come one by one. SQLite has no such habit.
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")


@transaction.atomic
def store_whole_copies(match_id: str, count: int) -> None:
    """Each has the same players, and every step."""
    new_id, original = "'w' || n", f"'{match_id}'"
    _copy(Match, count, f"id = {original}", id=new_id, invite=new_id)
    for model in (Seat, Move):
        _copy(model, count, f"match_id = {original}", match_id=new_id)


def export_cost(session: str) -> dict[str, float]:
    """Downloads a player's data through the site's middleware and view, in this process."""
    browser, queries = Client(SERVER_NAME="127.0.0.1"), []
    browser.cookies[settings.SESSION_COOKIE_NAME] = session
    browser.get("/settings/")  # The first request imports the views.

    def counted(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        queries.append(sql)
        return execute(sql, *arguments)

    with connection.execute_wrapper(counted):
        began = time.process_time()
        matches = sum(chunk.count(b'"record":{') for chunk in browser.get("/settings/data/"))
        seconds = time.process_time() - began
    return {"matches": matches, "queries": len(queries), "cpu_seconds": seconds}


def sweep_seconds() -> float:
    def timed() -> float:
        began = time.perf_counter()
        sweep()
        return time.perf_counter() - began

    return median(timed() for _ in range(300))


def bytes_a_match() -> int:
    """Rows and indexes, once the dead ones are cleared away."""
    Match.objects.exclude(status=Status.FINISHED).delete()
    tables = [model._meta.db_table for model in (Match, Seat, Move)]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"VACUUM FULL {', '.join(tables)}")
            cursor.execute("SELECT sum(pg_total_relation_size(name)) FROM unnest(%s::text[]) name", [tables])
        else:
            cursor.execute("VACUUM")
            theirs = "SELECT name FROM sqlite_master WHERE tbl_name IN (%s, %s, %s)"
            cursor.execute(f"SELECT sum(pgsize) FROM dbstat WHERE name IN ({theirs})", tables)
        return int(cursor.fetchone()[0]) // Match.objects.count()


def _copy_match(match_id: str, prefix: str, count: int, users: list[int]) -> None:
    new_id, original = f"'{prefix}' || n", f"'{match_id}'"
    user = f"{users[0]} + (3 * n + position) % {len(users)}"
    last_step = Match.objects.get(pk=match_id).steps - 1
    _copy(Match, count, f"id = {original}", id=new_id, invite=new_id, public="n % 2 = 0")
    _copy(Seat, count, f"match_id = {original}", match_id=new_id, user_id=user)
    _copy(Move, count, f"match_id = {original} AND number = {last_step}", match_id=new_id)


def _copy(model: type[Model], count: int, where: str, **changes: str) -> None:
    """In SQL, since the ORM would take minutes. `changes` may use `n`, the number of the copy."""
    table = model._meta.db_table
    columns = [field.column for field in model._meta.concrete_fields if not field.auto_created]
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {count}) "
            f"INSERT INTO {table} ({', '.join(map(connection.ops.quote_name, columns))}) "
            f"SELECT {', '.join(changes.get(name) or connection.ops.quote_name(name) for name in columns)} "
            f"FROM copies, {table} WHERE {where}"
        )

import psycopg
import pytest
from django.db.utils import ConnectionHandler, DataError

from config import environment
from config.database.watched import base, watchdog


@pytest.fixture
def connection(postgres, django_db_blocker, monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", postgres.url("postgres"))
    handler = ConnectionHandler({"default": environment.database(tmp_path)})
    with django_db_blocker.unblock():
        yield handler["default"]
        handler.close_all()


def ask(connection, sql, *parameters):
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchone()[0]


def server_process_of_a_request(connection):
    connection.close_if_unusable_or_obsolete()
    return ask(connection, "SELECT pg_backend_pid()")


def test_a_busy_connection_that_the_server_has_ended_fails_no_request(connection, postgres):
    (process,) = {server_process_of_a_request(connection) for _ in range(3)}
    with psycopg.connect(postgres.url("postgres")) as other:
        other.execute("SELECT pg_terminate_backend(%s, 30000)", [process])
    assert server_process_of_a_request(connection) != process


def test_a_repeated_statement_is_prepared_and_goes_on_after_an_error_and_with_other_types(connection):
    def divide(*numbers):
        return ask(connection, "SELECT %s::bigint / %s", *numbers)

    assert [divide(6, 2) for _ in range(3)] == [3, 3, 3]
    assert ask(connection, "SELECT statement FROM pg_prepared_statements") == "SELECT $1::bigint / $2"
    with pytest.raises(DataError):
        divide(6, 0)
    assert (divide(None, 2), divide(2**40, 2)) == (None, 2**39)


def test_a_connection_compresses_with_lz4_where_the_server_can(connection):
    methods = ask(connection, "SELECT enumvals FROM pg_settings WHERE name = 'default_toast_compression'")
    assert ask(connection, "SHOW default_toast_compression") == ("lz4" if "lz4" in methods else "pglz")


def test_the_watchdog_leaves_alone_a_statement_that_outlasts_its_patience(connection, monkeypatch):
    monkeypatch.setattr(base, "watchdog", dog := watchdog.Watchdog())
    dog.start()
    assert ask(connection, "SELECT 1 FROM pg_sleep(%s)", watchdog.PATIENCE_SECONDS + 2) == 1

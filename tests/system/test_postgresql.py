import environ
import psycopg
import pytest
from django.db.utils import ConnectionHandler, DataError


@pytest.fixture
def connection(postgres, django_db_blocker):
    own = {"ENGINE": "config.database.postgresql", "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    handler = ConnectionHandler({"default": environ.Env.db_url_config(postgres.url("postgres")) | own})
    with django_db_blocker.unblock():
        yield handler["default"]
        handler.close_all()


def server_process_of_a_request(connection):
    connection.close_if_unusable_or_obsolete()
    cursor = connection.cursor_kept_for(sql := "SELECT pg_backend_pid()")
    cursor.execute(sql)
    return cursor.fetchone()[0]


def test_a_busy_connection_that_the_server_has_ended_fails_no_request(connection, postgres):
    (process,) = {server_process_of_a_request(connection) for _ in range(3)}
    with psycopg.connect(postgres.url("postgres")) as other:
        other.execute("SELECT pg_terminate_backend(%s, 30000)", [process])
    assert server_process_of_a_request(connection) != process


def test_a_kept_cursor_goes_on_after_an_error_and_with_other_types(connection):
    def divide(*numbers):
        cursor = connection.cursor_kept_for(sql := "SELECT %s::bigint / %s")
        cursor.execute(sql, numbers)
        return cursor.fetchone()[0]

    assert [divide(6, 2) for _ in range(3)] == [3, 3, 3]
    with pytest.raises(DataError):
        divide(6, 0)
    assert (divide(None, 2), divide(2**40, 2)) == (None, 2**39)

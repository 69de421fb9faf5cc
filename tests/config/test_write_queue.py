"""On SQLite, a process's writes wait for one lock, and reads wait for nothing."""

from contextlib import closing

import pytest
from django.db import IntegrityError, OperationalError
from django.db.utils import ConnectionHandler

from config import environment
from config.database import sqlite

INSERT = "INSERT INTO numbers VALUES (%s)"


@pytest.fixture
def connect(tmp_path, django_db_blocker, monkeypatch):
    """Each connection has a file to itself, so only the queue can make one wait for another."""
    monkeypatch.setattr(sqlite, "WAIT_SECONDS", 0)
    opened = []

    def connect():
        (folder := tmp_path / str(len(opened))).mkdir()
        opened.append(connection := ConnectionHandler({"default": environment.database(folder)})["default"])
        connection.cursor().execute("CREATE TABLE numbers (number int UNIQUE)")
        return connection

    with django_db_blocker.unblock():
        yield connect
        for connection in opened:
            connection.close()


def must_wait(connection):
    try:
        connection.cursor().execute("DELETE FROM numbers")
    except OperationalError as error:
        return "locked" in str(error)
    return False


@pytest.mark.parametrize("end", ["commit", "rollback", "close"])
def test_a_transaction_keeps_writers_waiting_but_not_readers_however_it_ends(connect, end):
    one, other = connect(), connect()
    one.cursor().execute("BEGIN IMMEDIATE")
    with one.cursor() as cursor:
        cursor.execute(INSERT, [1])

    assert must_wait(other)
    with pytest.raises(OperationalError, match="locked"):
        other.cursor().executemany(INSERT, [[1], [2]])
    assert other.cursor().execute("SELECT count(*) FROM numbers").fetchone() == (0,)
    getattr(one, end)()
    assert not must_wait(other)


def test_a_write_outside_a_transaction_holds_the_lock_until_it_has_committed(connect):
    one, other = connect(), connect()
    with one.cursor() as cursor:
        cursor.execute(f"{INSERT} RETURNING number", [1])
        assert must_wait(other)
        assert cursor.fetchone() == (1,)
    assert not must_wait(other)


def test_a_write_that_fails_frees_the_lock(connect):
    one, other = connect(), connect()
    with pytest.raises(IntegrityError):
        one.cursor().executemany(INSERT, [[1], [1]])
    assert not must_wait(other)


def test_the_reading_transaction_of_a_backup_keeps_nobody_waiting(connect):
    one, other = connect(), connect()
    with closing(one.cursor()) as cursor:
        cursor.execute("BEGIN DEFERRED")
        cursor.execute("SELECT * FROM numbers")
        assert not must_wait(other)

"""What reaches the operator's log, and what never does."""

import io
import logging
import re
import sqlite3

import psycopg
import pytest
import redis
from django.db import InterfaceError, OperationalError
from django.urls import get_resolver

from accounts.models import Token
from config.logs.floods import FoldIntoFaults, Throttle
from config.logs.lines import Formatter
from games import faults
from games.models.match import new_seed

KEY = "Zq7secret9Xw"
# What a path may show. Any other part of a route must be hidden by `config.logs.lines`.
HARMLESS = {"match_id", "game", "person_id", "line_id", "player"}
HARMLESS |= {"tournament_id", "group_id", "table_id", "action", "number", "puzzle_name"}

logger = logging.getLogger("games.tested")


@pytest.fixture
def log(monkeypatch):
    """The site's own handler, writing to a string."""
    monkeypatch.setenv("DATABASE_URL", "postgres://tablee:hush%2Fhush-hush@db/tablee")
    monkeypatch.setattr(faults, "database", faults.Fault("The database", ""))
    monkeypatch.setattr(faults, "redis", faults.Fault("Redis", ""))
    [handler] = [handler for handler in logging.getLogger().handlers if handler.name == "console"]
    assert [type(kind) for kind in handler.filters] == [FoldIntoFaults, Throttle]
    assert isinstance(handler.formatter, Formatter)
    monkeypatch.setattr(handler, "formatter", Formatter("the site's key"))
    monkeypatch.setattr(handler, "filters", [FoldIntoFaults(), Throttle()])
    monkeypatch.setattr(handler, "stream", written := io.StringIO())
    return written.getvalue


@pytest.fixture
def seconds(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    return now


def failing(error):
    def fail(*arguments, **named):
        raise error

    return fail


def routes(patterns, above=""):
    for pattern in patterns:
        route = above + str(pattern.pattern).strip("^$")
        yield from routes(pattern.url_patterns, route) if hasattr(pattern, "url_patterns") else [route]


def test_no_route_leaves_its_key_in_the_log():
    def fill(part):
        return "plain" if (part[1] or part[2]) in HARMLESS else KEY

    # The desk's keys are the numbers of rows, and open nothing.
    public = [route for route in routes(get_resolver().url_patterns) if not route.startswith("admin/")]
    paths = ["/" + re.sub(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>", fill, route) for route in public]
    record = logging.makeLogRecord({"msg": "%s"})

    assert sum(KEY in path for path in paths) >= 8
    for path in paths:
        record.args = (path,)
        line = Formatter().format(record)
        assert KEY not in line
        assert KEY in path or path in line


def test_a_failing_page_is_logged_with_its_traceback_but_not_its_key(log, client, db, monkeypatch):
    monkeypatch.setattr("django.db.models.QuerySet._fetch_all", failing(KeyError("no")))
    client.raise_request_exception = False

    assert client.get(f"/join/{KEY}/").status_code == 500

    assert re.match(r"\S+Z ERROR \[\d+\] django.request: Internal Server Error: /join/\*\*\*/\n    ", log())
    assert "in fail" in log()
    assert KEY not in log()


@pytest.mark.parametrize(
    "words",
    [
        f"Cannot connect to redis://:{KEY}@cache:6379/0",
        f"smtp+tls://me@example.org:{KEY}@smtp.example.org",
        f"host=db password={KEY} user=tablee",
        f"Authorization: Bearer {KEY}",
        f'"GET /accounts/login/?next=%2Fjoin%2F{KEY}%2F HTTP/1.1" 200',
        f"invalid input syntax for type json\nCONTEXT:  JSON data, line 1: {KEY}",
    ],
)
def test_a_secret_is_hidden_in_a_message_and_in_an_error(log, words):
    logger.error("%s", words, exc_info=ValueError(words))

    assert log().count("***") == 2
    assert KEY not in log()


def test_passwords_tokens_and_seeds_are_known_wherever_they_stand(log, player):
    secrets = [
        "hush/hush-hush",
        "hush%2Fhush-hush",
        "the site's key",
        Token.objects.issue(player, ""),
        new_seed(),
    ]

    logger.warning("It was %s.", " and ".join(secrets))

    assert log().endswith("It was *** and *** and *** and tablee_*** and ***.\n")


def test_postgresql_does_not_quote_a_row_into_the_log(log, postgres):
    state = '{"hands": [[3, 41]]}'
    with psycopg.connect(postgres.new_database()) as database:
        database.execute("CREATE TABLE match (steps int NOT NULL, state text)")
        with pytest.raises(psycopg.IntegrityError, match="hands") as refusal:
            database.execute("INSERT INTO match VALUES (NULL, %s)", [state])

    # Celery puts the error's repr in its own line too.
    logger.error("Task raised unexpected: %r", refusal.value, exc_info=refusal.value)

    assert log().count("violates not-null constraint") == 2
    assert "3, 41" not in log()


def test_what_somebody_typed_cannot_start_a_line_or_steer_a_terminal(log):
    typed = "Zoé\r\n2027-01-01T00:00:00Z ERROR forged\u2028\x1b[2J\u202e" + "a" * 10_000

    logger.warning("%s", typed, exc_info=ValueError(typed))

    first, *traceback = log().splitlines()
    assert "Zoé\\r\\n2027" in first
    assert all(line.startswith("    ") for line in traceback)
    assert all(line.isprintable() and len(line) < 800 for line in [first, *traceback])


def test_a_flood_of_one_kind_is_counted_and_hides_no_other(log, client, db, seconds):
    for number in range(50):
        client.get("/", headers={"host": f"stranger{number}.example"})
    logger.warning("Something else.")
    seconds[0] += 61
    client.get("/", headers={"host": "last.example"})

    *_, other, last = lines = log().splitlines()
    assert len(lines) == 7
    assert "Something else." in other
    assert "45 more like this" in last


def test_a_fault_is_logged_when_it_begins_every_five_minutes_and_when_it_ends(log, seconds):
    fault = faults.Fault("Redis", "Play goes on.")
    for _ in range(200):
        seconds[0] += 2
        fault.note("refused\nand more")
        fault.note_success()
    for _ in range(2):
        seconds[0] += 5
        fault.note_success()

    assert [line.partition("games.faults: ")[2] for line in log().splitlines()] == [
        "Redis is failing (refused). Play goes on.",
        "Redis is still failing after 300 s (refused).",
        "Redis works again. Failures: 200 in 398 s.",
    ]


@pytest.mark.parametrize("error", [OperationalError("disk is full"), InterfaceError("connection is closed")])
def test_a_database_fault_is_a_503_with_a_sentence_and_one_line(log, client, player, monkeypatch, error):
    client.force_login(player)
    client.raise_request_exception = False
    monkeypatch.setattr("django.db.backends.utils.CursorWrapper.execute", failing(error))

    page = client.get("/", headers={"Accept-Language": "fr"})
    call = client.get("/api/v1/matches", headers={"Authorization": "Bearer any"})
    health = client.get("/healthz")
    monkeypatch.undo()

    assert [answer.status_code for answer in (page, call, health)] == [503] * 3
    assert "base de données" in page.text
    assert (call.json()["error"], call["Retry-After"]) == ("unavailable", "5")
    assert log().count("\n") == 1
    assert f"The database is failing ({error})" in log()


def test_celery_says_in_one_line_that_redis_is_away_and_in_full_that_it_was_asked_wrongly(log):
    for name in ("celery.worker.request", "kombu.transport.redis"):
        for error in (redis.TimeoutError("Timeout reading"), redis.ConnectionError("Refused")):
            logging.getLogger(name).critical("Whatever it was doing failed.", exc_info=error)
    [line] = log().splitlines()
    assert "Redis is failing (Timeout reading)" in line

    logging.getLogger("celery.worker").critical("Unrecoverable", exc_info=redis.ResponseError("WRONGTYPE"))
    assert "WRONGTYPE" in log()


def test_a_lost_redis_is_known_by_its_error_and_not_by_celerys_words(log):
    consumer = logging.getLogger("celery.worker.consumer")
    consumer.error("Any words: %s, %s.", "redis://cache", redis.ConnectionError("Refused"))
    consumer.error("consumer: Cannot connect to %s.", "something else")

    fault, other = log().splitlines()
    assert "Redis is failing (Refused)" in fault
    assert "something else" in other


def test_a_mistake_in_sql_is_not_taken_for_a_fault():
    with pytest.raises(sqlite3.OperationalError) as mistake:
        sqlite3.connect(":memory:").execute("SELECT * FROM nowhere")
    error = OperationalError()
    error.__cause__ = mistake.value

    assert not faults.is_database_fault(error)

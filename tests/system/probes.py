"""Looking at a site as its operator would."""

import sqlite3
from contextlib import closing

import httpx
import psycopg
from redis import Redis


def get(site, path):
    return httpx.get(site.url + path, timeout=60, trust_env=False)


def failing_parts(site):
    answer = get(site, "/healthz")
    failing = answer.json()["failing"]
    assert answer.status_code == (503 if failing else 200)
    return failing


def query(site, sql):
    """Straight from the database, so that the site has no request to act on."""
    url = site.environment.get("DATABASE_URL")
    connection = psycopg.connect(url) if url else sqlite3.connect(site.folder / "data" / "tablee.sqlite3")
    with closing(connection):
        return connection.execute(sql).fetchall()


def last_sweep(site):
    """When Celery last ran the sweep, which takes beat, the broker and the worker."""
    return query(site, "SELECT at FROM games_pulse WHERE part = 'timers'")


def subscribers(redis):
    """How many web processes hear of each other's moves."""
    with Redis.from_url(redis.url) as client:
        return sum(count for _, count in client.pubsub_numsub("tablee.0"))


def assert_clean(log):
    assert not any(sign in log for sign in (" ERROR ", " CRITICAL ", "Traceback")), log

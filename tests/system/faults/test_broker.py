"""Celery's workers on a Redis that fails at the worst moment."""

import time

import pytest
from celery import Celery
from kombu.exceptions import OperationalError
from redis import Redis as Client

from config.celery import make_app
from games.schedule import QUEUE_MAIL, QUEUE_TIMERS, SWEEP, WAKE
from tests.drills.faults import frozen, stopped
from tests.harness.certificate import certify
from tests.harness.services import Redis
from tests.harness.site import Site
from tests.harness.waiting import eventually, is_listening, spare_port
from tests.system.probes import assert_clean, last_sweep
from tests.system.processes import running

OUR_WORKER = ("config", "run", QUEUE_TIMERS)
# With its heartbeat for monitors, it would try Redis for 30 s before it says that Redis is away.
CELERYS_WORKER = (
    f"celery -A config.celery worker --pool threads --queues {QUEUE_MAIL} --without-heartbeat".split()
)


@pytest.fixture
def idle_site(tmp_path, production):
    return Site(tmp_path, SITE_URL="http://127.0.0.1:8000", **production)


def send(redis, queue, task, *arguments, countdown=None):
    with Celery(broker=redis.url, set_as_current=False) as celery:
        celery.send_task(task, arguments, queue=queue, countdown=countdown)


def sweep_by(site, redis, queue):
    """Again and again, since a task that is handed to a dying connection is lost."""
    before = last_sweep(site)
    eventually(lambda: send(redis, queue, SWEEP) or time.sleep(0.5) or last_sweep(site) != before, 90)


def test_workers_that_hold_countdowns_outlast_redis_and_log_no_error(idle_site, redis):
    queues = (QUEUE_TIMERS, QUEUE_MAIL)
    with (
        running(idle_site, *OUR_WORKER),
        running(idle_site, *CELERYS_WORKER),
        Client.from_url(redis.url) as client,
    ):
        for queue in queues:
            sweep_by(idle_site, redis, queue)
        # One rings while Redis is frozen, and the other is still held when it dies.
        for queue in queues:
            for seconds in (1, 600):
                send(redis, queue, WAKE, "no match", countdown=seconds)
        eventually(lambda: not client.exists(*queues))
        with frozen(redis):
            time.sleep(2)
            redis.process.kill()
        with stopped(redis):
            eventually(lambda: idle_site.log.count("Redis is failing") >= 2)

        for queue in queues:
            sweep_by(idle_site, redis, queue)
    assert_clean(idle_site.log)
    assert "py.warnings" not in idle_site.log


def test_a_worker_that_celery_gives_up_on_is_replaced(idle_site, redis):
    with running(idle_site, *OUR_WORKER), Client.from_url(redis.url) as client:
        client.lpush(QUEUE_TIMERS, "not a task")
        eventually(lambda: "Unrecoverable error" in idle_site.log, 90)

        sweep_by(idle_site, redis, QUEUE_TIMERS)


def test_tasks_go_over_tls_and_only_to_a_redis_that_is_trusted(tmp_path, settings):
    (certificate, key), port = certify(tmp_path), spare_port()
    tls = ("--tls-port", str(port), "--tls-cert-file", certificate, "--tls-key-file", key)
    redis = Redis(*tls, "--tls-auth-clients", "no")

    def send_to(url):
        settings.REDIS_URL = url
        with make_app() as celery, celery.connection_for_write() as connection:
            celery.send_task(SWEEP, connection=connection)

    try:
        eventually(lambda: is_listening(port))
        with pytest.raises(OperationalError, match="CERTIFICATE_VERIFY_FAILED"):
            send_to(f"rediss://127.0.0.1:{port}/0")
        send_to(f"rediss://127.0.0.1:{port}/0?ssl_ca_certs={certificate}")
        send_to(f"rediss://127.0.0.1:{port}/0?ssl_cert_reqs=none")

        with Client.from_url(redis.url) as client:
            assert client.llen(QUEUE_TIMERS) == 2
    finally:
        redis.stop()

"""Celery, on Redis or in memory. For separate processes: `celery -A config.celery worker`, and `beat`."""

import os
import ssl
from urllib.parse import urlsplit

from celery import Celery, signals
from django.conf import settings
from django.db import close_old_connections, connection

from config.database import schema
from config.database.postgresql import watch_for_freezes
from config.running.secret_key import follow_secret_key
from games import faults
from games.schedule import PERIODIC, QUEUE_TIMERS

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")


def make_app() -> Celery:
    """Each worker of a process needs an app of its own, since the choice of queues belongs to the app."""
    celery = Celery("tablee", set_as_current=False, include=["games.tasks"])
    celery.conf.update(
        _on_redis(settings.REDIS_URL) if settings.REDIS_URL else _in_memory(),
        worker_timer_precision=0.05,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        # The database owns every deadline, so a lost task costs nothing and none is worth a wait.
        task_publish_retry=False,
        task_ignore_result=True,
        task_default_queue=QUEUE_TIMERS,
        worker_prefetch_multiplier=0,
        # This setting changes nothing here, but Celery warns at each lost connection until it is set.
        worker_cancel_long_running_tasks_on_connection_loss=True,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        # Celery would otherwise open a new database connection for each task.
        CELERY_DB_REUSE_MAX=1000,
        beat_scheduler="config.running.beat:Scheduler",
        # Beat would otherwise sleep for minutes if the clock were set back as it works out its next wait.
        beat_max_loop_interval=2,
        beat_schedule={
            task: {"task": task, "schedule": seconds, "options": {"queue": queue, "expires": 2 * seconds}}
            for task, (seconds, queue) in PERIODIC.items()
        },
    )
    return celery


def _on_redis(url: str) -> dict[str, object]:
    return {
        "broker_url": url,
        "broker_transport": "config.running.broker:Transport",
        "broker_transport_options": {"socket_timeout": 5, "socket_connect_timeout": 1, "max_retries": 0},
        # By itself, Kombu would trust any certificate.
        "broker_use_ssl": urlsplit(url).scheme == "rediss" and {"ssl_cert_reqs": ssl.CERT_REQUIRED},
    }


def _in_memory() -> dict[str, object]:
    # With the defaults, a countdown rings up to a second late.
    return {"broker_url": "memory://localhost/", "broker_transport_options": {"polling_interval": 0.05}}


@signals.celeryd_after_setup.connect
def _check_database(**kwargs: object) -> None:
    schema.check_before_serving()


@signals.task_prerun.connect
def _drop_broken_connections(**kwargs: object) -> None:
    # The watchdog starts here, since a worker that forks would leave an earlier one behind.
    watch_for_freezes()
    close_old_connections()


@signals.task_prerun.connect
def _follow_secret_key(**kwargs: object) -> None:
    follow_secret_key()


@signals.task_received.connect
@signals.after_task_publish.connect
def _note_broker_works(**kwargs: object) -> None:
    faults.redis.note_success()


@signals.task_success.connect
def _note_database_works(**kwargs: object) -> None:
    # On SQLite, reading works on a full disk. The heartbeat, which is in this process too, knows better.
    if connection.vendor != "sqlite":
        faults.database.note_success()


@signals.setup_logging.connect
def _keep_our_logging(**kwargs: object) -> None:
    """Celery sets up its own unless this signal has a receiver."""


app = make_app()
app.set_default()

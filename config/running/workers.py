"""Celery's worker and beat as threads, which is how `serve` and `run` have them."""

import time
from collections.abc import Collection
from threading import Thread

from celery.beat import Service
from celery.worker import WorkController

from config.celery import make_app
from config.running.beat import Scheduler
from games.schedule import QUEUE_BOTS, QUEUE_MAIL, QUEUE_TIMERS, SWEEP, enqueue

BEAT = "beat"
WORKER_THREADS = {QUEUE_TIMERS: 2, QUEUE_MAIL: 1, QUEUE_BOTS: 1}
REST_SECONDS = 2


def start_celery(parts: Collection[str]) -> None:
    """The threads end with the process: a task that is cut short rolls back, and is swept up later."""
    for queue in WORKER_THREADS:
        if queue in parts:
            Thread(
                target=_work, args=(_make_worker(queue), queue), name=f"{queue} worker", daemon=True
            ).start()
    if BEAT in parts:
        # The default scheduler keeps a file in the working folder.
        beat = Service(make_app(), scheduler_cls=Scheduler)
        Thread(target=beat.start, name="beat", daemon=True).start()
        enqueue(SWEEP)


def _work(worker: WorkController, queue: str) -> None:
    """Celery logs what it cannot recover from and stops, and no supervisor sees a thread end."""
    while True:
        worker.start()
        time.sleep(REST_SECONDS)
        worker = _make_worker(queue)


def _make_worker(queue: str) -> WorkController:
    return make_app().WorkController(
        hostname=f"{queue}@tablee",
        queues=[queue],
        pool="threads",
        concurrency=WORKER_THREADS[queue],
        # Kombu has one event loop for a whole process, which several workers cannot share.
        use_eventloop=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )

"""Celery's worker and beat as threads, which is how `serve` and `run` have them."""

from collections.abc import Collection
from threading import Thread

from celery.beat import Scheduler, Service

from config.celery import make_app
from games.schedule import QUEUE_BOTS, QUEUE_MAIL, QUEUE_TIMERS, SWEEP, enqueue

BEAT = "beat"
WORKER_THREADS = {QUEUE_TIMERS: 2, QUEUE_MAIL: 1, QUEUE_BOTS: 1}


def start_celery(parts: Collection[str]) -> None:
    """The threads end with the process: a task that is cut short rolls back, and is swept up later."""
    for queue, threads in WORKER_THREADS.items():
        if queue in parts:
            _start_worker(queue, threads)
    if BEAT in parts:
        # The default scheduler keeps a file in the working folder.
        beat = Service(make_app(), scheduler_cls=Scheduler)
        Thread(target=beat.start, name="beat", daemon=True).start()
        enqueue(SWEEP)


def _start_worker(queue: str, threads: int) -> None:
    app = make_app()
    worker = app.WorkController(
        hostname=f"{queue}@tablee",
        queues=[queue],
        pool="threads",
        concurrency=threads,
        # Kombu has one event loop for a whole process, which several workers cannot share.
        use_eventloop=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    Thread(target=worker.start, name=f"{queue} worker", daemon=True).start()

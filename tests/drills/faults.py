"""Each fault lasts as long as its block, and is mended even if that fails, since drills share a site."""

import signal
from contextlib import contextmanager

from redis import Redis


@contextmanager
def killed(ground, *names):
    ground.kill(*names)
    try:
        yield
    finally:
        ground.start(*names)


@contextmanager
def stopped(server):
    server.stop()
    try:
        yield
    finally:
        server.start()


@contextmanager
def frozen(server):
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


@contextmanager
def emptied(redis):
    with Redis.from_url(redis.url) as client:
        client.flushall()
        yield
        client.flushall()


@contextmanager
def crashed(site):
    site.process.kill()
    site.process.wait()
    try:
        yield
    finally:
        site.start()

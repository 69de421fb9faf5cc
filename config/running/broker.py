"""Celery's link to Redis, on which a task is delivered at most once.

The database owns every deadline, so the next sweep makes up for a lost task. Kombu would rather acknowledge
each one, and hand back those that a worker holds when its connection ends. On a Redis that has just failed,
the first logs a traceback for each task and the second kills the worker. No transport option turns the
second off, so this channel sets the two attributes that Kombu's reference gives for them.
"""

from kombu.transport import redis


class AtMostOnceChannel(redis.Channel):
    ack_emulation = False
    do_restore = False


class Transport(redis.Transport):
    Channel = AtMostOnceChannel

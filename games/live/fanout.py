"""Tells every process of a change: this one directly, the others through Redis."""

import secrets
import time
from functools import cache
from threading import Thread

import msgspec
from django.conf import settings
from django.db.models import F
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from accounts.models import User
from games import faults
from games.live.hub import Nudge, hub
from games.models.snapshot import Snapshot
from games.schedule import redis_breaker

ALONE_SECONDS = 0.5


class Broadcast(msgspec.Struct):
    changed: Snapshot | None = None
    dismissed: int | None = None  # a user whose streams must end
    nudge: Nudge | None = None


def publish(snapshot: Snapshot) -> None:
    _send(Broadcast(changed=snapshot))


def end_streams_of(user_id: int) -> None:
    User.objects.filter(pk=user_id).update(stream_generation=F("stream_generation") + 1)
    _send(Broadcast(dismissed=user_id))


def nudge(topic: str, *, match_id: str | None = None, user_id: int | None = None) -> None:
    """Has the open pages of a match, of a user, or of that user at that match, fetch something anew.

    It carries only its topic, since what they fetch differs for each reader. Call it after the commit.
    """
    if match_id is None and user_id is None:
        raise ValueError("A nudge is for a match or for a user.")
    _send(Broadcast(nudge=Nudge(topic, match_id, user_id)))


def broker_is_up() -> bool:
    try:
        return not settings.REDIS_URL or bool(_redis().ping())
    except RedisError:
        return False


def start_listening() -> None:
    if settings.REDIS_URL:
        _listener.origin = secrets.token_hex(8).encode()
        Thread(target=_listener.run, name="fan-out", daemon=True).start()


def _send(broadcast: Broadcast) -> None:
    _deliver(broadcast)
    if broadcast.changed and _listener.is_alone:
        return
    if settings.REDIS_URL and not redis_breaker.is_resting:
        try:
            message = _listener.origin + b" " + msgspec.json.encode(broadcast)
            _listener.note_audience(_redis().publish(_channel(), message))
        except RedisError as error:
            redis_breaker.trip(error)


def _deliver(broadcast: Broadcast) -> None:
    if broadcast.changed:
        hub.deliver(broadcast.changed)
    if broadcast.dismissed:
        hub.end_streams(broadcast.dismissed)
    if broadcast.nudge:
        hub.nudge(broadcast.nudge)


@cache
def _redis() -> Redis:
    return Redis.from_url(
        settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1, retry=Retry(NoBackoff(), 0)
    )


def _channel() -> str:
    # Channels ignore Redis's database numbers, which is how several sites share one server.
    return f"tablee.{_redis().get_connection_kwargs().get('db', 0)}"


class _Listener:
    """The one subscriber of a web process."""

    origin = b""  # it heads the broadcasts of this process, which need not be read

    _is_subscribed = False
    _alone_until = 0.0

    @property
    def is_alone(self) -> bool:
        """Whether this was just now the only subscriber. A newcomer's `fill_gaps` finds what it missed."""
        return time.monotonic() < self._alone_until

    def note_audience(self, subscribers: int) -> None:
        self._alone_until = (
            time.monotonic() + ALONE_SECONDS if self._is_subscribed and subscribers == 1 else 0
        )

    def run(self) -> None:
        while True:
            try:
                self._listen()
            except (RedisError, msgspec.DecodeError) as error:
                self._is_subscribed = False
                faults.redis.note(error)
                time.sleep(redis_breaker.REST_SECONDS)
            # Changes may have been missed. Streams reconnect, and start from the current table.
            hub.end_streams()

    def _listen(self) -> None:
        with _redis().pubsub() as subscription:
            subscription.subscribe(_channel())
            while True:
                message = subscription.get_message(timeout=5)
                if message is None:
                    # A frozen Redis is as quiet as an idle one.
                    subscription.ping()
                    if (message := subscription.get_message(timeout=2)) is None:
                        raise RedisError("no answer to a ping")
                faults.redis.note_success()
                if message["type"] == "subscribe":
                    self._is_subscribed = True
                    hub.end_streams()
                elif message["type"] == "message":
                    origin, _, broadcast = message["data"].partition(b" ")
                    if origin != self.origin:
                        _deliver(msgspec.json.decode(broadcast, type=Broadcast))


_listener = _Listener()

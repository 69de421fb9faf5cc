"""How a limit is kept. The limits themselves are in `limits`."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from ipaddress import IPv6Address, IPv6Network
from threading import Lock
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.cache import BaseCache, caches
from django.http import HttpRequest
from django.utils.translation import ngettext

from accounts.refusals import TooMany

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# Nobody knows when there will be room under a cap.
CAP_RETRY_SECONDS = 5
# Each cache has its own lock, so that a move never waits for the database behind a login.
_LOCKS = {"default": Lock(), "process": Lock()}


@dataclass(frozen=True)
class Rate:
    """Allows at most so many actions in a window of time, which opens with the first."""

    name: str
    most: int
    seconds: int
    sentence: "StrOrPromise"
    # A shared rate is counted in the database, for all processes. Never spend one inside a transaction.
    shared: bool = False

    def spend(self, who: int | str) -> None:
        """Counts one, or raises `TooMany`."""
        self._add(who, 1)

    @contextmanager
    def if_it_fails(self, who: int | str) -> Iterator[None]:
        """Counts a try first and gives it back on success, so that parallel tries cannot pass the limit."""
        self._add(who, 1)
        yield
        self._add(who, -1)

    def forget(self, who: int | str) -> None:
        self._cache.delete(self._key(who))

    def _add(self, who: int | str, step: int) -> None:
        if not settings.TABLEE_RATE_LIMITS:
            return
        with _LOCKS[self._store]:
            key, now = self._key(who), time.time()
            count, ends = self._cache.get(key, (0, now))
            if not now < ends <= now + self.seconds:
                count, ends = 0, now + self.seconds
            wait = math.ceil(ends - now)
            if count + step > self.most:
                raise TooMany(f"{self.sentence} {_try_again_in(wait)}", wait)
            # The entry lasts a second more, since the database's cache rounds an expiry down.
            self._cache.set(key, (max(0, count + step), ends), wait + 1)

    @property
    def _store(self) -> str:
        return "default" if self.shared else "process"

    @property
    def _cache(self) -> BaseCache:
        return caches[self._store]

    def _key(self, who: int | str) -> str:
        return sha256(f"{self.name}:{who}".encode()).hexdigest()


@dataclass(frozen=True)
class Cap:
    """Allows at most so many things at once."""

    name: str
    most: int
    sentence: "StrOrPromise"

    def check(self, held: int) -> None:
        """Raises `TooMany` if there is no room for one more."""
        if settings.TABLEE_RATE_LIMITS and held >= self.most:
            raise TooMany(self.sentence % {"most": self.most}, CAP_RETRY_SECONDS)


def address_of(request: HttpRequest) -> str:
    """Reads no header, since `config.asgi` has already read those of the proxies that it trusts."""
    address: str = request.META.get("REMOTE_ADDR", "")
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    # One home has a whole /64 to choose from.
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))


def _try_again_in(seconds: int) -> str:
    if seconds < 60:
        count = seconds
        sentence = ngettext("Try again in %(count)d second.", "Try again in %(count)d seconds.", count)
    elif seconds > 3600:
        count = math.ceil(seconds / 3600)
        sentence = ngettext("Try again in %(count)d hour.", "Try again in %(count)d hours.", count)
    else:
        count = math.ceil(seconds / 60)
        sentence = ngettext("Try again in %(count)d minute.", "Try again in %(count)d minutes.", count)
    return sentence % {"count": count}

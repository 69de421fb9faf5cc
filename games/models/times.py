"""Wall time as Unix milliseconds, which is what match time is added to."""

import time
from datetime import UTC, datetime, timedelta

_UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)

MINUTE, HOUR, DAY = 60, 3600, 86_400  # in seconds


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def to_ms(moment: datetime) -> int:
    return (moment - _UNIX_EPOCH) // _MILLISECOND


def to_datetime(unix_ms: int) -> datetime:
    return _UNIX_EPOCH + unix_ms * _MILLISECOND

"""What falls due in a match, and applying it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from games.models import Status
from games.models.match import OVER
from games.models.times import DAY, to_ms
from games.play import absence, endings, roll_call, thinking
from games.play.referee import Referee
from games.play.settling import settle

DAYS_ALL_AWAY = 30
DAYS_UNTOUCHED = 90


@dataclass(frozen=True)
class Due:
    unix_ms: int
    apply: Callable[[], None]
    is_timeout: bool = False


def catch_up(referee: Referee, until: int, up_until: int | None = None) -> None:
    """Applies, in order, all that is due by then. Doing it twice, or early, does no harm.

    If the site is known to have been up only until some moment, it stops at a later timeout.
    """
    while (due := next_due(referee)) and due.unix_ms <= until:
        if due.is_timeout and up_until is not None and due.unix_ms > up_until:
            return
        due.apply()
        settle(referee)


def next_due(referee: Referee) -> Due | None:
    return min(_dues(referee), key=lambda due: due.unix_ms, default=None)


def _dues(referee: Referee) -> Iterator[Due]:
    match = referee.match
    if match.status in OVER:
        return
    days = DAYS_ALL_AWAY if referee.progress.paused_for == "absence" else DAYS_UNTOUCHED
    yield Due(to_ms(match.touched_at) + days * DAY * 1000, partial(endings.end, referee, Status.ABANDONED))
    if (call := referee.progress.roll_call) and call.patience_ends:
        yield Due(call.patience_ends, partial(roll_call.lose_patience, referee))
    if not referee.is_playing:
        return
    for seat, prompt in referee.prompts().items():
        standing = referee.progress.standings[seat]
        if standing.plan:
            yield Due(match.epoch + standing.plan.due, partial(thinking.carry_out, referee, seat))
        if standing.deadline is not None and not prompt.may_finish:
            time_out = partial(absence.time_out, referee, prompt)
            yield Due(match.epoch + standing.deadline, time_out, is_timeout=True)
    if (wake_at := referee.rules.wake_at(referee.state)) is not None:
        yield Due(match.epoch + wake_at, partial(referee.wake, referee.at))

"""What falls due in a match, and applying it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from games.engine import bot_moves, consent, endings, seating, timeouts
from games.engine.referee import Referee
from games.engine.settling import settle
from games.engine.values.events import TimeGivenBack
from games.engine.values.match import OVER, Status
from games.engine.values.progress import Progress
from games.rules.game import Actor

DAY_MS = 24 * 60 * 60 * 1000
DAYS_ALL_AWAY = 30
DAYS_UNTOUCHED = 90
DAYS_OF_LONGEST_HOLIDAY = 365


class Due(NamedTuple):
    unix_ms: int
    apply: Callable[[], None]
    is_timeout: bool = False


def catch_up(referee: Referee, until: int) -> None:
    """Applies, in order, all that is due by then. Doing it twice, or early, does no harm."""
    up_until = referee.circumstances.up_until
    while referee.circumstances.catching_up and (due := next_due(referee)) and due.unix_ms <= until:
        if due.is_timeout and up_until is not None and due.unix_ms > up_until:
            return
        due.apply()
        settle(referee)


def next_due(referee: Referee) -> Due | None:
    return min(_dues(referee), key=lambda due: due.unix_ms, default=None)


def give_back_outage(referee: Referee) -> None:
    """Puts everything off by the time that the site was down, and voids a race that the outage cut.

    A clock that was set back makes that time negative, so everything is brought forward with the clock.
    """
    match, lost = referee.match, referee.circumstances.outage
    if lost is None or match.status in OVER:
        return
    match.touched_at, match.credited_at = match.touched_at + lost, referee.now
    _set_back_stamps(referee.progress, referee.circumstances.set_back)
    if (call := referee.progress.roll_call) and call.patience_ends:
        call.patience_ends += lost
    if (proposal := referee.progress.proposal) and proposal.takes_effect_at:
        proposal.takes_effect_at += lost
        referee.mark_changed()
    if not referee.is_playing:
        return
    match.epoch += lost
    referee.arrived = referee.now
    if lost < 0:
        referee.mark_changed()
    elif any(standing.deadline is not None for standing in referee.progress.standings):
        referee.announce(TimeGivenBack(lost // 1000))
    if step := referee.rules.interrupt(referee.state):
        referee.record("interrupt", step, Actor.TIMER)
    if referee.circumstances.catching_up:
        settle(referee)


def _set_back_stamps(progress: Progress, by: int) -> None:
    for standing in progress.standings:
        # A stamp of 0 means never.
        standing.moved_at = max(0, standing.moved_at - by)
        standing.agreed_at = max(0, standing.agreed_at - by)


def _dues(referee: Referee) -> Iterator[Due]:
    match = referee.match
    if match.status in OVER:
        return
    dues = list(_dues_in_play(referee)) if referee.is_playing else []
    if (proposal := referee.progress.proposal) and proposal.takes_effect_at:
        dues.append(Due(proposal.takes_effect_at, partial(consent.end_pause, referee), is_timeout=True))
    # A clock will move the match on by itself, however long it still has.
    if not any(due.is_timeout for due in dues):
        days = DAYS_ALL_AWAY if referee.progress.paused_for == "absence" else DAYS_UNTOUCHED
        if any(standing.stopped_at is not None for standing in referee.progress.standings):
            days += DAYS_OF_LONGEST_HOLIDAY
        yield Due(match.touched_at + days * DAY_MS, partial(endings.end, referee, Status.ABANDONED))
    if (call := referee.progress.roll_call) and call.patience_ends:
        yield Due(call.patience_ends, partial(seating.stop_waiting, referee))
    yield from dues


def _dues_in_play(referee: Referee) -> Iterator[Due]:
    match = referee.match
    for seat, prompt in referee.prompts().items():
        standing = referee.progress.standings[seat]
        if standing.plan:
            yield Due(match.epoch + standing.plan.due, partial(bot_moves.carry_out, referee, seat))
        if standing.running_deadline is not None and not prompt.may_finish:
            time_out = partial(timeouts.time_out, referee, prompt)
            yield Due(match.epoch + standing.running_deadline, time_out, is_timeout=True)
    if (wake_at := referee.rules.wake_at(referee.state)) is not None:
        yield Due(match.epoch + wake_at, partial(referee.wake, referee.at))

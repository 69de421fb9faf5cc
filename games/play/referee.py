"""A locked match, and the steps that it takes before it is saved."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import msgspec
from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Match, Move, Notice, Pace, Seat, Status
from games.models.progress import RECENT_LINES, Clock, Presence, Progress, lines_of
from games.models.times import to_datetime
from games.play.refusals import Forbidden, no_such_table
from games.rules.chance import Chance
from games.rules.game import Action, Actor, BaseMove, Event, Millis, Prompt, Step
from games.rules.registry import rules_of


class Referee:
    def __init__(self, match: Match, seats: Sequence[Seat], now: int, arrived: int) -> None:
        """`now` and `arrived` are Unix milliseconds: the lock was won, and the request came in."""
        self.match, self.seats, self.now, self.arrived = match, list(seats), now, arrived
        self.rules = rules_of(match.game, match.rules_version)
        self.clock: Clock = msgspec.convert(match.clock, Clock)
        self.progress = msgspec.convert(match.progress, Progress)
        self.state: Any = match.state and msgspec.convert(match.state, self.rules.state_type)
        self.new_moves: list[Move] = []
        self.new_notices: list[Notice] = []
        self.new_searches: set[int] = set()  # the seats of the bots that are to search
        self.changed = False

    @property
    def at(self) -> Millis:
        return self.match_time(self.now)

    def match_time(self, unix_ms: int) -> Millis:
        if self.progress.paused_at is not None:
            return self.progress.paused_at
        return max(0, unix_ms - self.match.epoch)

    @property
    def is_playing(self) -> bool:
        return self.match.status == Status.PLAYING

    @property
    def is_live(self) -> bool:
        return self.match.pace == Pace.LIVE

    @property
    def screens(self) -> int:
        """How many the table is played on, if a person takes each free seat."""
        return self.match.size - sum(bool(seat.bot or seat.companion_of_id) for seat in self.seats)

    def chance(self) -> Chance:
        """The luck of the next step."""
        return Chance(bytes.fromhex(self.match.seed), self.match.steps)

    def prompts(self) -> dict[int, Prompt]:
        return {prompt.seat: prompt for prompt in self.rules.prompts(self.state)}

    def find_seat(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user_id == user_id), None)

    def seat_of(self, user_id: int) -> Seat:
        if seat := self.find_seat(user_id):
            return seat
        if self.match.public:
            raise Forbidden("not_seated", _("You have no seat at this table."))
        raise no_such_table()

    def screen_of(self, user_id: int) -> list[Seat]:
        """The user's own seat, then their companions'."""
        return [self.seat_of(user_id), *(seat for seat in self.seats if seat.companion_of_id == user_id)]

    def with_companions(self, seat: Seat) -> list[Seat]:
        return self.screen_of(seat.user_id) if seat.user_id else [seat]

    def in_play_with(self, seat: Seat) -> list[int]:
        """The seat and its companions, less any that a bot holds or that has forfeited."""
        playing = self.people(Presence.PRESENT, Presence.AWAY)
        return [sharer.position for sharer in self.with_companions(seat) if sharer.position in playing]

    def user_at(self, seat: Seat) -> User | None:
        """Who answers for the seat: for a companion, the one whose screen it is."""
        own = self.find_seat(seat.screen) if seat.screen else None
        return own.user if own else None

    def people(self, *presences: Presence) -> list[int]:
        """The seats of the humans who are present, away or forfeited."""
        standings = self.progress.standings
        return [
            seat.position
            for seat in self.seats
            if not seat.bot and standings[seat.position].presence in presences
        ]

    def mark_changed(self) -> None:
        """For what everybody sees but is no step of the match, such as somebody sitting down."""
        self.progress.version += 1
        self.match.touched_at = to_datetime(self.now)
        self.changed = True

    def notify(self, seat: Seat, kind: Notice.Kind, *, even_live: bool = False, **details: object) -> None:
        """Writes to the outbox. Those at a live table see for themselves."""
        if (even_live or not self.is_live) and (user := self.user_at(seat)):
            now = to_datetime(self.now)
            due_at = now + timedelta(seconds=settings.TABLEE_NOTICE_DELAY)
            notice = Notice(user=user, match=self.match, kind=kind, created_at=now, due_at=due_at, **details)
            self.new_notices.append(notice)

    def play(self, seat: int, move: BaseMove, by: Actor, at: Millis) -> None:
        """Raises `IllegalMove`."""
        step = self.rules.apply(self.state, Action(seat, move, at, by), self.chance())
        self.record(Move.Kind.MOVE, step, by, seat, move, at)

    def wake(self, at: Millis, by: Actor = Actor.TIMER) -> None:
        self.record(Move.Kind.WAKE, self.rules.wake(self.state, at, self.chance()), by, at=at)

    def announce(self, *events: Event, by: Actor = Actor.TIMER, seat: int | None = None) -> None:
        self.record(Move.Kind.TABLE, Step(self.state, events), by, seat)

    def record(
        self,
        kind: Move.Kind,
        step: Step[Any],
        by: Actor,
        seat: int | None = None,
        move: BaseMove | None = None,
        at: Millis | None = None,
    ) -> None:
        match, progress = self.match, self.progress
        self.state, match.state = step.state, msgspec.to_builtins(step.state)
        events = msgspec.to_builtins(step.events)
        self.new_moves.append(
            Move(
                match=match,
                number=match.steps,
                kind=kind,
                seat=seat,
                by=by.value,
                move=msgspec.to_builtins(move),
                at=self.at if at is None else at,
                made_at=to_datetime(self.now),
                events=events,
                state=match.state,
            )
        )
        match.steps += 1
        self.changed = True
        if public := lines_of(events, by):
            self.mark_changed()
            progress.lines += len(public)
            progress.recent = [*progress.recent, *public][-RECENT_LINES:]
        else:
            for insider in {event["only_for"] for event in events}:
                progress.standings[insider].private_steps += 1

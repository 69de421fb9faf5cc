"""The engine's working copy of a match, and the steps that it takes."""

from copy import copy
from typing import Any

import msgspec
from msgspec.structs import replace

from games.engine.values.effects import Effect, Notify, StepKind, StoreStep, Topic
from games.engine.values.match import MatchState, Occupant, Status
from games.engine.values.progress import RECENT_LINES, Clock, Presence, lines_of
from games.engine.values.refused import Refused
from games.rules.chance import Chance
from games.rules.game import Action, Actor, BaseMove, Event, Millis, Prompt, Step, Value


class Circumstances(Value, frozen=True):
    """What the engine cannot find out for itself. Times are Unix milliseconds."""

    arrived: int | None = None  # when the command came in, if that was before now
    outage: int | None = None  # how long the site has been down since the match was last credited
    set_back: int = 0  # how far the clock has been set back since then, which `outage` counts as negative
    up_until: int | None = None  # The site is known to have been up until then, so later timeouts wait.
    catching_up: bool = True  # False leaves alone whatever is due, which may be what a match is stuck on.
    luck: bytes = b""  # The bots and the lots draw on this, and so give nothing away about the seed.
    bot_delay: float = 1
    searches_run: bool = True


class Referee:
    def __init__(self, match: MatchState, now: int, circumstances: Circumstances) -> None:
        # Only what the engine changes in place is copied. It replaces lists and dictionaries whole.
        self.progress = replace(
            match.progress,
            standings=[copy(standing) for standing in match.progress.standings],
            proposal=copy(match.progress.proposal),
            roll_call=copy(match.progress.roll_call),
        )
        self.match = replace(match, seats=[copy(seat) for seat in match.seats], progress=self.progress)
        self.rules, self.circumstances = match.rules, circumstances
        self.now, self.arrived = now, circumstances.arrived or now
        self.lot = Chance(circumstances.luck, now)
        self.effects: list[Effect] = []

    @property
    def seats(self) -> list[Occupant]:
        return self.match.seats

    @property
    def state(self) -> Any:
        return self.match.state

    @property
    def clock(self) -> Clock:
        return self.match.clock

    @property
    def is_playing(self) -> bool:
        return self.match.status is Status.PLAYING

    @property
    def is_live(self) -> bool:
        return self.match.is_live

    @property
    def at(self) -> Millis:
        return self.match_time(self.now)

    def match_time(self, unix_ms: int) -> Millis:
        if self.progress.paused_at is not None:
            return self.progress.paused_at
        return max(0, unix_ms - self.match.epoch)

    def chance(self) -> Chance:
        """The luck of the next step."""
        return Chance(self.match.seed, self.match.steps)

    def prompts(self) -> dict[int, Prompt]:
        return {prompt.seat: prompt for prompt in self.rules.prompts(self.state)}

    def find_seat(self, user: int) -> Occupant | None:
        return next((seat for seat in self.seats if seat.user == user), None)

    def seat_of(self, user: int) -> Occupant:
        if seat := self.find_seat(user):
            return seat
        raise Refused("not_seated" if self.match.public else "no_such_table")

    def seat_at(self, position: int | None) -> Occupant:
        for seat in self.seats:
            if seat.position == position:
                return seat
        raise Refused("free_seat")

    def screen_of(self, user: int) -> list[Occupant]:
        """The user's own seat, then their companions'."""
        return [self.seat_of(user), *(seat for seat in self.seats if seat.companion_of == user)]

    def with_companions(self, seat: Occupant) -> list[Occupant]:
        return self.screen_of(seat.user) if seat.user else [seat]

    def in_play_with(self, seat: Occupant) -> list[int]:
        """The seat and its companions, less any that a bot holds or that has forfeited."""
        playing = self.people(Presence.PRESENT, Presence.AWAY)
        return [sharer.position for sharer in self.with_companions(seat) if sharer.position in playing]

    def people(self, *presences: Presence) -> list[int]:
        """The seats of the humans who are present, away or forfeited."""
        standings = self.progress.standings
        return [
            seat.position
            for seat in self.seats
            if not seat.bot and standings[seat.position].presence in presences
        ]

    def mark_changed(self) -> None:
        """Shows everybody a change that is no step of the match, such as somebody sitting down."""
        self.progress.version += 1
        self.match.touched_at = self.now

    def notify(self, seat: Occupant, topic: Topic, *, even_live: bool = False, **turn: int | None) -> None:
        """Players at a live table see for themselves, so they are seldom told."""
        if seat.screen and (even_live or not self.is_live):
            self.effects.append(Notify(seat.screen, topic, **turn))

    def play(self, seat: int, move: BaseMove, by: Actor, at: Millis) -> None:
        """Raises `IllegalMove`."""
        step = self.rules.apply(self.state, Action(seat, move, at, by), self.chance())
        self.record("move", step, by, seat, move, at)

    def wake(self, at: Millis, by: Actor = Actor.TIMER) -> None:
        self.record("wake", self.rules.wake(self.state, at, self.chance()), by, at=at)

    def announce(self, *events: Event, by: Actor = Actor.TIMER, seat: int | None = None) -> None:
        self.record("table", Step(self.state, events), by, seat)

    def record(
        self,
        kind: StepKind,
        step: Step[Any],
        by: Actor,
        seat: int | None = None,
        move: BaseMove | None = None,
        at: Millis | None = None,
    ) -> None:
        match, progress, events = self.match, self.progress, msgspec.to_builtins(step.events)
        at = self.at if at is None else at
        self.effects.append(StoreStep(match.steps, kind, seat, by, move, at, events, step.state))
        match.state, match.steps = step.state, match.steps + 1
        if public := lines_of(events, by):
            self.mark_changed()
            progress.lines += len(public)
            progress.recent = [*progress.recent, *public][-RECENT_LINES:]
        else:
            for insider in {event["only_for"] for event in events}:
                progress.standings[insider].private_steps += 1

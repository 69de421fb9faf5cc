"""A whole match at one moment, as a value that can travel between processes.

It holds every hand, so it never leaves the server: pages, the API and mail get a `Sight` of it.
"""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import Any

import msgspec
from django.db.models import Prefetch, prefetch_related_objects

from games.engine.animals import animals_at
from games.engine.values.events import Ruled, read_event
from games.engine.values.match import MatchState, Occupant
from games.engine.values.progress import Clock, Presence, Progress
from games.models.match import UNDER_WAY, Match, MatchQuerySet, Pace, Status
from games.models.match_state import state_of
from games.models.moderation import Action
from games.models.seat import Seat
from games.models.times import to_datetime
from games.rules.chance import commitment
from games.rules.game import AnyGame, OptionValue
from games.rules.registry import rules_of


class Passed(msgspec.Struct, frozen=True):
    """A position that a change went through, which a person should see before the last one."""

    stored_state: Any
    lines: int  # how long the log was then


class Snapshot(msgspec.Struct, frozen=True, dict=True):
    id: str
    invite: str
    host: int | None
    rematch: str | None
    game: str
    rules_version: int
    size: int
    options: dict[str, OptionValue]
    pace: Pace
    clock: Clock
    starter: int | None
    public: bool
    commitment: str
    status: Status
    stored_state: Any
    progress: Progress
    epoch: int
    credited_at: datetime
    sitters: list[Occupant]
    aids: bool = True
    rated: bool = False
    passed: Sequence[Passed] = ()
    last_setback: int = 0

    @property
    def rules(self) -> AnyGame:
        return rules_of(self.game, self.rules_version)

    @cached_property
    def state(self) -> Any:
        return (
            None if self.stored_state is None else msgspec.convert(self.stored_state, self.rules.state_type)
        )

    @cached_property
    def animals(self) -> Sequence[str]:
        return animals_at(self.sitters, self.size)

    @property
    def is_annulled(self) -> bool:
        """An annulled match is stored as cancelled, and the ruling ends its log."""
        events = (read_event(line.event, self.rules) for line in self.progress.recent)
        rulings = (event.action for event in events if isinstance(event, Ruled))
        return self.status == Status.CANCELLED and Action.ANNUL in rulings

    def screen_of(self, user_id: int | None) -> list[int]:
        """The user's own seat, then their companions'."""
        own = [occupant.position for occupant in self.sitters if occupant.user and occupant.user == user_id]
        return own and own + [
            occupant.position for occupant in self.sitters if occupant.companion_of == user_id
        ]

    def screen_owner_of(self, occupant: Occupant) -> Occupant | None:
        """The one whose screen a companion shares."""
        return next(
            (other for other in self.sitters if other.user and other.user == occupant.companion_of), None
        )

    def keeper_of(self, sitter: Occupant) -> Occupant | None:
        """Release 0.1.0 had this name."""
        return self.screen_owner_of(sitter)

    def seat_of(self, user_id: int | None) -> int | None:
        """The one that their screen shows: of those who are there, whoever is to play."""
        seats = self.screen_of(user_id)
        if len(seats) > 1 and self.status in UNDER_WAY:
            optional = {prompt.seat: prompt.optional for prompt in self.rules.prompts(self.state)}
            presences = [standing.presence for standing in self.progress.standings]
            seats.sort(
                key=lambda seat: (
                    list(Presence).index(presences[seat]),
                    seat not in optional,
                    optional.get(seat, False),
                )
            )
        return seats[0] if seats else None

    @property
    def last_mover(self) -> int | None:
        """The user who has moved most recently."""
        moves = zip(self.progress.standings, self.sitters, strict=False)
        _, occupant = max(moves, key=lambda move: move[0].moved_at, default=(None, None))
        return occupant.screen if occupant else None

    def admits(self, user_id: int) -> bool:
        return self.public or bool(self.screen_of(user_id))


def snapshot_of(match: MatchState, passed: Sequence[Passed] = ()) -> Snapshot:
    return Snapshot(
        id=match.id,
        invite=match.invite,
        host=match.host,
        rematch=None if match.rematch_is_off else match.rematch,
        game=match.game,
        rules_version=match.rules_version,
        size=match.size,
        options=match.options,
        pace=Pace(match.pace),
        clock=match.clock,
        starter=match.starter,
        public=match.public,
        aids=match.aids,
        rated=match.rated,
        commitment=commitment(match.seed),
        status=Status(match.status),
        stored_state=msgspec.to_builtins(match.state),
        progress=match.progress,
        epoch=match.epoch,
        credited_at=to_datetime(match.credited_at),
        sitters=match.seats,
        passed=passed,
        last_setback=match.last_setback,
    )


def snapshots(matches: MatchQuerySet) -> Sequence[Snapshot]:
    seated = matches.prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))
    prefetch_related_objects([match for match in seated if match.has_changed_ratings], "rating_changes")
    rematches = Prefetch("rematch", Match.objects.only("status"))
    prefetch_related_objects([match for match in seated if match.rematch_id], rematches)
    return [snapshot_of(state_of(match, match.seats.all())) for match in seated]

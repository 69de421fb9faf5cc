"""A whole match at one moment, as a value that can travel between processes.

It holds every hand, so it never leaves the server: pages, the API and mail get a `Sight` of it.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any

import msgspec
from django.db.models import Prefetch

from games.models.match import Match, MatchQuerySet, Pace, Status
from games.models.progress import Clock, Progress
from games.models.seat import Seat
from games.rules.chance import commitment
from games.rules.game import AnyGame, OptionValue
from games.rules.registry import rules_of


class Sitter(msgspec.Struct, frozen=True):
    position: int
    user: int | None
    name: str  # empty for a deleted account
    bot: str
    invited: bool
    score: int | None
    rank: int | None
    is_guest: bool = False
    link_reissued: bool = False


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
    sitters: list[Sitter]
    aids: bool = True

    @property
    def rules(self) -> AnyGame:
        return rules_of(self.game, self.rules_version)

    @cached_property
    def state(self) -> Any:
        return (
            None if self.stored_state is None else msgspec.convert(self.stored_state, self.rules.state_type)
        )

    def seat_of(self, user_id: int | None) -> int | None:
        mine = (sitter.position for sitter in self.sitters if sitter.user and sitter.user == user_id)
        return next(mine, None)

    def admits(self, user_id: int) -> bool:
        return self.public or self.seat_of(user_id) is not None


def snapshot_of(match: Match, seats: Iterable[Seat]) -> Snapshot:
    return Snapshot(
        id=match.id,
        invite=match.invite,
        host=match.host_id,
        rematch=match.rematch_id,
        game=match.game,
        rules_version=match.rules_version,
        size=match.size,
        options=match.options,
        pace=Pace(match.pace),
        clock=msgspec.convert(match.clock, Clock),
        starter=match.starter,
        public=match.public,
        aids=match.aids,
        commitment=commitment(bytes.fromhex(match.seed)),
        status=Status(match.status),
        stored_state=match.state,
        progress=msgspec.convert(match.progress, Progress),
        epoch=match.epoch,
        credited_at=match.credited_at,
        sitters=[
            Sitter(
                seat.position,
                seat.user_id,
                seat.user.plain_name if seat.user else seat.bot_name,
                seat.bot,
                seat.invited,
                seat.score,
                seat.rank,
                is_guest=bool(seat.user and seat.user.is_guest),
                link_reissued=seat.links_reissued > 0,
            )
            for seat in sorted(seats, key=lambda seat: seat.position)
        ],
    )


def snapshots(matches: MatchQuerySet) -> Sequence[Snapshot]:
    seated = matches.prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))
    return [snapshot_of(match, match.seats.all()) for match in seated]

"""A match as one seat, or a spectator, may see it. Everything that is shown or sent starts here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from games.models.match import OVER, UNDER_WAY, Pace, Status
from games.models.progress import Clock, Line, Presence, Standing
from games.models.snapshot import Snapshot
from games.models.times import to_datetime
from games.rules.game import AnyGame, BaseMove, Millis, OptionValue, Prompt


@dataclass(frozen=True)
class SeenSeat:
    position: int
    name: str | None = None  # None while it is free
    bot: str = ""
    is_host: bool = False
    invited: bool = False
    presence: Presence | None = None
    timeouts: int = 0
    awaited: bool = False
    deadline: int | None = None  # Unix milliseconds
    bank: Millis | None = None
    score: int | None = None
    rank: int | None = None


@dataclass(frozen=True)
class Sight:
    id: str
    rules: AnyGame
    options: Mapping[str, OptionValue]
    pace: Pace
    clock: Clock
    starter: int | None
    public: bool
    commitment: str
    status: Status
    version: int
    you: int | None
    invite: str | None
    rematch: str | None
    seats: Sequence[SeenSeat]
    epoch: int
    view: Any
    legal_moves: Sequence[BaseMove]
    recent: Sequence[Line]

    @property
    def url(self) -> str:
        return settings.SITE_URL + reverse("table", args=[self.id])

    @property
    def invite_url(self) -> str | None:
        return self.invite and settings.SITE_URL + reverse("invitation", args=[self.invite])

    @property
    def is_over(self) -> bool:
        return self.status in OVER

    @property
    def names(self) -> list[str]:
        return [seat.name or "" for seat in self.seats]

    @property
    def your_seat(self) -> SeenSeat | None:
        return None if self.you is None else self.seats[self.you]

    @property
    def waiting_on(self) -> list[int]:
        return [seat.position for seat in self.seats if seat.awaited]

    @property
    def needs_you(self) -> bool:
        yours = self.your_seat
        if yours is None or self.is_over:
            return False
        return yours.invited or yours.presence is Presence.AWAY or (yours.awaited and bool(self.legal_moves))

    @property
    def deadline_ms(self) -> int | None:
        return min((seat.deadline for seat in self.seats if seat.deadline), default=None)

    @property
    def deadline(self) -> datetime | None:
        return to_datetime(self.deadline_ms) if self.deadline_ms else None


def sight_of(snapshot: Snapshot, seat: int | None) -> Sight:
    rules, state = snapshot.rules, snapshot.state
    view = None if state is None else rules.view(state, seat)
    prompts = rules.prompts(state) if snapshot.status == Status.PLAYING else ()
    seats = [_seen_seat(snapshot, position, prompts) for position in range(snapshot.size)]
    may_move = (
        seat is not None and snapshot.status in UNDER_WAY and seats[seat].presence is not Presence.FORFEITED
    )
    return Sight(
        id=snapshot.id,
        rules=rules,
        options=snapshot.options,
        pace=snapshot.pace,
        clock=snapshot.clock,
        starter=snapshot.starter,
        public=snapshot.public,
        commitment=snapshot.commitment,
        status=snapshot.status,
        version=snapshot.progress.version_for(seat),
        you=seat,
        invite=None if seat is None or seats[seat].invited else snapshot.invite,
        rematch=None if seat is None else snapshot.rematch,
        seats=seats,
        epoch=snapshot.epoch,
        view=view,
        legal_moves=rules.legal_moves(view) if may_move else (),
        recent=snapshot.progress.recent,
    )


def sight_for(snapshot: Snapshot, user_id: int | None) -> Sight:
    return sight_of(snapshot, snapshot.seat_of(user_id))


def _seen_seat(snapshot: Snapshot, position: int, prompts: Sequence[Prompt]) -> SeenSeat:
    sitter = next((sitter for sitter in snapshot.sitters if sitter.position == position), None)
    if sitter is None:
        return SeenSeat(position)
    standings = snapshot.progress.standings
    standing = standings[position] if standings else Standing()
    deadline = standing.deadline if snapshot.status == Status.PLAYING else None
    return SeenSeat(
        position,
        name=sitter.name or _("Former player"),
        bot=sitter.bot,
        is_host=sitter.user is not None and sitter.user == snapshot.host,
        invited=sitter.invited,
        presence=standing.presence,
        timeouts=standing.timeouts,
        awaited=any(prompt.seat == position and not prompt.optional for prompt in prompts),
        deadline=None if deadline is None else snapshot.epoch + deadline,
        bank=standing.bank,
        score=sitter.score,
        rank=sitter.rank,
    )

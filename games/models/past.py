"""A match that is over, as it stood after any of its steps. It is read from the stored states and events."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Final, Literal, TypeAlias

import msgspec

from games.engine.values import events
from games.engine.values.progress import Line, NoClock, Presence, Progress, Standing, lines_of
from games.models.match import OVER, Status
from games.models.moderation import Action
from games.models.move import Move
from games.models.sight import Sight, sight_of
from games.models.snapshot import Snapshot
from games.rules.game import Actor, BaseMove

FACE_UP: Final = "all"
Viewpoint: TypeAlias = int | Literal["all"]  # a seat, or `FACE_UP`
# Enough for what a board shows of the moves just made.
STEPS_LOOKED_BACK = 60
_PRESENCES: dict[type, Presence] = {
    events.WentAway: Presence.AWAY,
    events.CameBack: Presence.PRESENT,
    events.Forfeited: Presence.FORFEITED,
}


@dataclass(frozen=True)
class Moment:
    number: int
    viewpoint: Viewpoint
    sight: Sight
    lines: Sequence[Line]  # what this step showed from that viewpoint


class Past:
    """It gives away every hand, so there is none of a match that is not over."""

    def __init__(self, snapshot: Snapshot) -> None:
        assert snapshot.status in OVER
        self.snapshot, self.rules = snapshot, snapshot.rules
        self.steps = Move.objects.filter(match=snapshot.id)
        self.last = self.steps.count() - 1

    def view_after(self, number: int, seat: int) -> Any:
        return self.rules.view(msgspec.convert(self._stored_state(number), self.rules.state_type), seat)

    def own_moves(self, seat: int) -> dict[int, BaseMove]:
        """By step. Not those that the stand-in or the site made for the seat, nor an earlier player's."""
        since = self.steps.filter(number__gt=self._handed_over_at(seat))
        own = since.filter(kind=Move.Kind.MOVE, seat=seat, by=Actor.PLAYER.value)
        return {
            number: msgspec.convert(move, self.rules.move_type)
            for number, move in own.values_list("number", "move")
        }

    def scores(self) -> Iterator[tuple[int, list[int]]]:
        """At the start, and after each step that changed them."""
        before = None
        for number, state in self.steps.values_list("number", "state").iterator(200):
            scores = list(self.rules.running_scores(msgspec.convert(state, self.rules.state_type)))
            if scores != before:
                yield number, (before := scores)

    def moment(self, number: int, viewpoint: Viewpoint) -> Moment:
        latest = self.steps.filter(number__range=(number - STEPS_LOOKED_BACK, number))
        told = list(latest.values_list("events", "by"))
        then = self._snapshot_after(number, [line for step in told for line in lines_of(*step)])
        seat = None if viewpoint == FACE_UP else viewpoint
        sight = replace(sight_of(then, seat), legal_moves=(), cover=None, is_replayed=True)
        if seat is None:
            face_up = self.rules.face_up(then.state)
            sight = replace(sight, view=face_up.view, hidden=face_up.hidden)
        stored, by = told[-1]
        seen = [
            {name: value for name, value in event.items() if name != "only_for"}
            for event in stored
            if seat is None or event.get("only_for", seat) == seat
        ]
        return Moment(number, viewpoint, sight, lines_of(seen, by))

    def _handed_over_at(self, seat: int) -> int:
        """The last step at which it was, or 0."""
        rulings = self.steps.filter(kind=Move.Kind.TABLE, seat=seat, by=Actor.MODERATOR.value)
        handovers = (
            number
            for number, step in rulings.values_list("number", "events")
            if any(event.get("action") == Action.HAND_OVER for event in step)
        )
        return max(handovers, default=0)

    def _stored_state(self, number: int) -> Any:
        return self.steps.values_list("state", flat=True).get(number=number)

    def _snapshot_after(self, number: int, recent: list[Line]) -> Snapshot:
        then = msgspec.structs.replace(
            self.snapshot,
            stored_state=self._stored_state(number),
            progress=Progress(standings=self._standings_after(number), recent=recent, lines=len(recent)),
            clock=NoClock(),
        )
        if number == self.last or self.rules.is_over(then.state):
            return then
        return msgspec.structs.replace(then, status=Status.PLAYING)

    def _standings_after(self, number: int) -> list[Standing]:
        standings = [Standing() for _ in range(self.snapshot.size)]
        at_the_table = self.steps.filter(kind=Move.Kind.TABLE, number__lte=number)
        for step in at_the_table.values_list("events", flat=True):
            for stored in step:
                if presence := _PRESENCES.get(type(events.read_event(stored, self.rules))):
                    standings[stored["seat"]].presence = presence
        return standings

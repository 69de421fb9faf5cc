"""A match as it stood after any of its steps. It is read from the stored states and events."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Final, Literal, NamedTuple, TypeAlias

import msgspec

from games.engine.values import events
from games.engine.values.progress import Line, NoClock, Presence, Progress, Standing, lines_of
from games.models.match import OVER, Status
from games.models.moderation import Action
from games.models.move import Move
from games.models.sight import Sight, private_seat, sight_of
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
    viewpoint: Viewpoint | None  # None is a spectator's
    sight: Sight
    lines: Sequence[Line]  # what this step showed from that viewpoint


class _StoredSteps:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.rules = snapshot, snapshot.rules
        self.steps = Move.objects.filter(match=snapshot.id)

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

    def _snapshot_after(self, number: int, recent: list[Line], is_latest: bool) -> Snapshot:
        then = msgspec.structs.replace(
            self.snapshot,
            stored_state=self._stored_state(number),
            progress=Progress(standings=self._standings_after(number), recent=recent, lines=len(recent)),
            clock=NoClock(),
        )
        if is_latest or self.rules.is_over(then.state):
            return then
        return msgspec.structs.replace(then, status=Status.PLAYING)

    def _standings_after(self, number: int) -> list[Standing]:
        standings = [Standing() for _ in range(self.snapshot.size)]
        at_the_table = self.steps.filter(kind=Move.Kind.TABLE, number__lte=number)
        for step in at_the_table.values_list("events", flat=True):
            for stored in step:
                if presence := _PRESENCES.get(type(events.read_event(stored, self.rules))):
                    standings[stored["seat"]].presence = presence
                elif stored.get("action") == Action.HAND_OVER:
                    standings[stored["seat"]].presence = Presence.PRESENT
        return standings


class Past(_StoredSteps):
    """It gives away every hand, so there is none of a match that is not over."""

    def __init__(self, snapshot: Snapshot) -> None:
        assert snapshot.status in OVER
        super().__init__(snapshot)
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
        recent = [line for step in told for line in lines_of(*step)]
        then = self._snapshot_after(number, recent, is_latest=number == self.last)
        seat = None if viewpoint == FACE_UP else viewpoint
        sight = _replayed(then, seat)
        if seat is None:
            face_up = self.rules.face_up(then.state)
            sight = replace(sight, view=face_up.view, hidden=face_up.hidden)
        stored, by = told[-1]
        return Moment(
            number, viewpoint, sight, _lines_in(stored if seat is None else _seen(stored, seat), by)
        )


class _SeenStep(NamedTuple):
    number: int  # among all the match's steps, which is a secret
    seat: int | None  # from which it was seen
    events: list[dict[str, Any]]
    by: str
    mover: int | None


class SeenPast(_StoredSteps):
    """Any match, as one user saw it.

    It numbers only the steps that they saw, since a gap would let them count a rival's sealed cards.
    """

    def __init__(self, snapshot: Snapshot, user_id: int) -> None:
        super().__init__(snapshot)
        self._you = snapshot.seat_of(user_id)
        self._seen = list(self._steps_seen(snapshot.screen_of(user_id)))
        self.last = len(self._seen) - 1

    @property
    def your_last_move(self) -> int:
        """Its number, or 0 before the first."""
        yours = (
            number
            for number, step in enumerate(self._seen)
            if self._you is not None and step.mover == self._you and step.by == Actor.PLAYER
        )
        return max(yours, default=0)

    def moment(self, number: int) -> Moment:
        step = self._seen[number]
        latest = self._seen[max(0, number - STEPS_LOOKED_BACK) : number + 1]
        recent = [line for earlier in latest for line in lines_of(earlier.events, earlier.by)]
        then = self._snapshot_after(step.number, recent, is_latest=number == self.last)
        return Moment(number, step.seat, _replayed(then, step.seat), _lines_in(step.events, step.by))

    def midway(self, after: Moment) -> Moment | None:
        """The position that a step passed through, such as a full trick, if it had one."""
        step = self._seen[after.number]
        if step.mover is None or not (told := lines_of(step.events, step.by)):
            return None
        before = msgspec.convert(self._stored_state(step.number - 1), self.rules.state_type)
        move = self.steps.values_list("move", flat=True).get(number=step.number)
        state = self.rules.midway(before, step.mover, msgspec.convert(move, self.rules.move_type))
        if state is None:
            return None
        view, recent = self.rules.view(state, step.seat), after.sight.recent[: -len(told)]
        sight = replace(after.sight, status=Status.PLAYING, view=view, recent=recent)
        return replace(after, sight=sight, lines=after.lines[:1])

    def _steps_seen(self, screen: Sequence[int]) -> Iterator[_SeenStep]:
        own = private_seat(self.snapshot, self._you, screen)
        # Whoever was handed a seat has not seen what its earlier player held.
        seated_at = 0 if own is None else self._handed_over_at(own)
        lines = 0
        for number, kind, mover, by, stored in self.steps.values_list(
            "number", "kind", "seat", "by", "events"
        ):
            lines += len(lines_of(stored, by))
            # A step that is newer than the snapshot may have given the seat to somebody else.
            if lines > self.snapshot.progress.lines:
                return
            seat = own if number >= seated_at else None
            if (seen := _seen(stored, seat)) or not number:
                yield _SeenStep(number, seat, seen, by, mover if kind == Move.Kind.MOVE else None)


def _replayed(then: Snapshot, seat: int | None) -> Sight:
    return replace(sight_of(then, seat), legal_moves=(), cover=None, halves=(), is_replayed=True)


def _seen(stored: Sequence[dict[str, Any]], seat: int | None) -> list[dict[str, Any]]:
    return [event for event in stored if event.get("only_for", seat) == seat]


def _lines_in(seen: Sequence[dict[str, Any]], by: str) -> list[Line]:
    """Unlike the log, a replay tells of private events too."""
    return lines_of(({name: event[name] for name in event if name != "only_for"} for event in seen), by)

"""Replaying a record from its seed, and comparing each step with what it says."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import msgspec

from games.records.format import Place, Record, RecordedStep, WrongRecord
from games.rules.chance import Chance, commitment
from games.rules.game import Action, AnyGame, Event, IllegalMove, Step, Table
from games.rules.registry import GAMES, rules_of
from games.rules.seats import ranks

LONGEST_QUOTE = 200


def verify(record: Record) -> None:
    """Raises `WrongRecord` at the first difference."""
    rules = _rules_of(record)
    if commitment(bytes.fromhex(record.seed)) != record.commitment.lower():
        raise WrongRecord("The seed is not the one that the commitment promised.")
    if record.moves:
        _check_table(record, rules)
    replay = _Replay(record, rules)
    for number, step in enumerate(record.moves):
        try:
            _expect(step.number == number, f"step {step.number} stands in its place")
            replay.take(step)
        except WrongRecord as error:
            raise WrongRecord(f"Step {number} differs: {error}.") from error
    replay.check_end()


class _Replay:
    def __init__(self, record: Record, rules: AnyGame) -> None:
        self.record, self.rules, self.seed = record, rules, bytes.fromhex(record.seed)
        self.seats = range(len(record.seats))
        self.state: Any = None
        self.forfeits: list[int] = []
        self.status: object = None  # once it has ended
        self.stopped = False  # by a moderator, with the scores as they stand
        self.scores = rules.scores

    def take(self, step: RecordedStep) -> None:
        _expect((step.kind == "start") == (step.number == 0), "a match starts once, with its first step")
        _expect(step.seat is None or step.seat in self.seats, "there is no such seat")
        _expect(step.kind == "table" or self.status is None, "the match had already ended")
        _expect((step.kind == "move") == (step.move is not None), "its kind does not go with its move")
        if step.kind == "table":
            for event in step.events:
                self._note(event)
        elif step.kind == "pace":
            pace = step.events[0].get("pace") if len(step.events) == 1 else None
            _expect(pace in ("live", "correspondence"), "it names no pace")
            _expect(self.rules.is_at_rest(self.state), "the pace cannot change there")
            self.state = self.rules.at_pace(self.state, live=pace == "live")
        else:
            replayed = self._replay(step, Chance(self.seed, step.number))
            self._compare(step.events, replayed.events)
            self.state = replayed.state

    def _replay(self, step: RecordedStep, chance: Chance) -> Step[Any]:
        record, rules = self.record, self.rules
        if step.kind == "start":
            starter = chance.below(len(self.seats)) if record.starter is None else record.starter
            return rules.start(Table(len(self.seats), starter, record.options, record.pace == "live"), chance)
        _expect(not rules.is_over(self.state), "the game was already over")
        if step.kind == "wake":
            rings = rules.wake_at(self.state)
            _expect(rings is not None and rings <= step.at, "no timer of the rules was due")
            return rules.wake(self.state, step.at, chance)
        if step.kind == "interrupt":
            if undone := rules.interrupt(self.state):
                return undone
            raise WrongRecord("there was nothing for an outage to cut")
        if step.seat is None:
            raise WrongRecord("its move has no seat")
        try:
            move = msgspec.convert(step.move, rules.move_type)
            return rules.apply(self.state, Action(step.seat, move, step.at, step.by), chance)
        except (msgspec.ValidationError, IllegalMove) as error:
            raise WrongRecord(f"seat {step.seat} could not play {_quoted(step.move)} ({error})") from error

    def _compare(self, recorded: Sequence[dict[str, Any]], replayed: Sequence[Event]) -> None:
        for said, event in zip_longest(recorded, replayed):
            # As values, since an event may have gained a field with a default since it was recorded.
            try:
                agree = event is not None and msgspec.convert(said, self.rules.event_type) == event
            except msgspec.ValidationError:
                agree = False
            if not agree:
                raise WrongRecord(
                    f"the record has {_quoted(said)}, but the seed and the moves give {_quoted(event)}"
                )

    def _note(self, event: dict[str, Any]) -> None:
        """What happened at the table is taken on trust, as long as it can have happened."""
        kind, action, seat = event.get("type"), event.get("action"), event.get("seat")
        _expect(isinstance(kind, str) and kind.startswith("table."), "only the rules can cause that event")
        if kind == "table.ruled" and action == "annul":
            _expect(self.status == "finished", "there was no result to annul")
            self.status = "cancelled"
        elif self.status is not None:
            raise WrongRecord("the match had already ended")
        elif kind == "table.ended":
            self.status = event.get("status")
            may_finish = self.rules.is_over(self.state) or self.forfeits or self.stopped
            _expect(self.status != "finished" or may_finish, "the match cannot have finished there")
            if event.get("running_scores"):
                _expect(not self.rules.is_over(self.state), "the game was over, so no score was running")
                self.scores = self.rules.running_scores
        elif kind == "table.forfeited":
            _expect(type(seat) is int and seat in self.seats, "there is no such seat")
            self.forfeits += [other for other in self.seats if other == seat]
        elif kind == "table.ruled" and action == "hand_over":
            self.forfeits = [other for other in self.forfeits if other != seat]
        elif kind == "table.round_ended" or (kind == "table.ruled" and action == "end"):
            self.stopped = True

    def check_end(self) -> None:
        record = self.record
        if self.status is None and (record.moves or record.status == "finished"):
            raise WrongRecord(
                f"The record stops after {len(record.moves)} steps, before the match has ended."
            )
        if record.moves and self.status != record.status:
            raise WrongRecord(f"The status is {record.status}, but the steps give {_quoted(self.status)}.")
        result = None
        if record.status == "finished":
            scores = self.scores(self.state)
            places = ranks(scores, lowest_wins=self.rules.lowest_wins, forfeits=self.forfeits)
            result = [Place(seat, scores[seat], places[seat]) for seat in self.seats]
        if record.result != result:
            raise WrongRecord(
                f"The result is {_quoted(record.result)}, but the steps give {_quoted(result)}."
            )


def _rules_of(record: Record) -> AnyGame:
    if record.game not in GAMES:
        raise WrongRecord(f"The game {_quoted(record.game)} is unknown. A newer Tablée may have it.")
    try:
        return rules_of(record.game, record.rules_version)
    except KeyError as error:
        raise WrongRecord(
            "The record's version of the rules is unknown. A newer Tablée may have it."
        ) from error


def _check_table(record: Record, rules: AnyGame) -> None:
    seats = len(record.seats)
    if seats not in rules.seats:
        raise WrongRecord(f"This game cannot have {seats} seats.")
    if record.starter is not None and record.starter >= seats:
        raise WrongRecord("The starter is none of the seats.")
    allowed = rules.options(seats, record.pace == "live")
    for name in {**record.options, **allowed}:
        value = record.options.get(name)
        if name in rules.handicaps:
            fits = (
                isinstance(value, list | tuple)
                and len(value) == seats
                and set(value) <= set(rules.handicaps[name])
            )
        else:
            fits = any(value == one and type(value) is type(one) for one in allowed.get(name, ()))
        if not fits:
            raise WrongRecord(f"At this table, the option {_quoted(name)} cannot be {_quoted(value)}.")


def _expect(condition: object, difference: str) -> None:
    if not condition:
        raise WrongRecord(difference)


def _quoted(value: object) -> str:
    """As JSON, which keeps a stranger's text from steering the terminal."""
    if value is None:
        return "nothing"
    text = msgspec.json.encode(value).decode().encode("ascii", "backslashreplace").decode()
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}..."

"""Plays matches on the bare rules, in simulated time."""

from dataclasses import dataclass
from hashlib import sha256
from itertools import product
from random import Random

import pytest
from msgspec import json, to_builtins
from msgspec.structs import replace

from games.rules.chance import Chance
from games.rules.game import Action, Actor, IllegalMove, Table
from games.rules.seats import ranks

# Far more than any match needs: reaching it means that the match does not end.
MOST_STEPS = 20_000


def seed_of(name):
    return sha256(str(name).encode()).digest()


def table_for(game, seats, *, starter=0, live=True, **options):
    defaults = {name: values[0] for name, values in game.options(seats, live).items()}
    return Table(seats, starter, defaults | options, live)


def every_table(game):
    """Every player count at both paces, each with every value of every option."""
    tables = []
    for seats, live in product(game.seats, (True, False)):
        options = game.options(seats, live)
        for row in range(max(map(len, options.values()))):
            # Each option is shifted by its own amount, so that the combinations differ between tables.
            chosen = {
                name: values[(row + (seats * 2 + live >> place)) % len(values)]
                for place, (name, values) in enumerate(options.items())
            }
            tables.append(Table(seats, row % seats, chosen, live))
    return tables


def uneven_tables(game):
    """Each handicap at every player count, with the pace alternating. No two seats get the same."""
    return [
        table_for(game, seats, live=bool(seats % 2), **{name: tuple(values[::-1][:seats])})
        for name, values in game.handicaps.items()
        for seats in game.seats
    ]


def name_of(game, table):
    options = (f"{name}={value}" for name, value in table.options.items())
    return "-".join([game.key, str(table.seats), "live" if table.live else "correspondence", *options])


@dataclass(frozen=True)
class Turned:
    """One step of a match. It has no action if the rules' timer rang, nor a state before it at the start."""

    before: object
    action: Action | None
    at: int
    state: object
    events: tuple


class Playthrough:
    def __init__(self, game, table, seed=0):
        self.game, self.table, self.seed = game, table, seed_of(seed)
        self.now, self.state, self.steps = 0, None, []
        self._record(None, game.start(table, self.chance()))

    @property
    def is_over(self):
        return self.game.is_over(self.state)

    @property
    def prompts(self):
        return self.game.prompts(self.state)

    @property
    def events(self):
        return [event for step in self.steps for event in step.events]

    def view(self, seat):
        return self.game.view(self.state, seat)

    def legal_moves(self, seat):
        return self.game.legal_moves(self.view(seat))

    def arrange(self, **fields):
        """Sets up a position, as an example in a rule book does."""
        self.state = replace(self.state, **fields)
        return self

    def chance(self):
        return Chance(self.seed, len(self.steps))

    def move(self, seat, move, *, at=None, by=Actor.PLAYER):
        if at is not None:
            self.wait_until(at)
        action = Action(seat, move, self.now, by)
        return self._record(action, self.game.apply(self.state, action, self.chance()))

    def wake(self):
        self.now = max(self.now, self.game.wake_at(self.state))
        return self._record(None, self.game.wake(self.state, self.now, self.chance()))

    def wait_until(self, time):
        while self.timer_rings_by(time):
            self.wake()
        self.now = time

    def timer_rings_by(self, time):
        rings = self.game.wake_at(self.state)
        return rings is not None and rings <= time

    def record(self):
        """As the site would write it, once the match is over."""

        def row(number, kind, at, events, action=None):
            made = {"seat": action.seat, "by": action.by, "move": action.move} if action else {}
            plain = {"number": number, "kind": kind, "seat": None, "by": "timer", "move": None}
            return plain | made | {"at": at, "events": events}

        moves = [
            row(
                number,
                "move" if step.action else "wake" if number else "start",
                step.at,
                step.events,
                step.action,
            )
            for number, step in enumerate(self.steps)
        ]
        ended = row(len(moves), "table", self.now, [{"type": "table.ended", "status": "finished"}])
        scores = self.game.scores(self.state)
        places = ranks(scores, lowest_wins=self.game.lowest_wins)
        record = {
            "format": 1,
            "game": self.game.key,
            "rules_version": self.game.version,
            "options": self.table.options,
            "pace": "live" if self.table.live else "correspondence",
            "seats": [{"name": f"Zoé{seat}", "bot": None} for seat in range(self.table.seats)],
            "starter": self.table.starter,
            "commitment": sha256(self.seed).hexdigest(),
            "seed": self.seed.hex(),
            "status": "finished",
            "moves": [*moves, ended],
            "result": [
                {"seat": seat, "score": score, "rank": places[seat]} for seat, score in enumerate(scores)
            ],
        }
        return json.decode(json.encode(record))

    def _record(self, action, step):
        assert len(self.steps) < MOST_STEPS, "the match does not end"
        self.steps.append(Turned(self.state, action, self.now, step.state, tuple(step.events)))
        self.state = step.state
        return list(step.events)


def is_listed(move, listed):
    """A page may add what a listed move leaves out, such as the time that it took."""
    fields = to_builtins(move).items()
    return any(to_builtins(other).items() <= fields for other in listed)


def play_at_random(game, table, seed=0):
    """Any prompted seat makes any legal move, now and then after so long that a timer rings first.

    It draws from `Chance`, so that a playthrough is the same on every Python.
    """
    match, luck = Playthrough(game, table, seed), Chance(seed_of(f"players {seed}"), 0)
    while not match.is_over:
        at = match.now + luck.below(400 if luck.below(20) else 20_000)
        if match.timer_rings_by(at) or not match.prompts:
            match.wake()
        else:
            seat = luck.pick(match.prompts).seat
            match.move(seat, luck.pick(match.legal_moves(seat)), at=at)
    return match


def play_with_bots(game, table, bots, seed=0, actors=None):
    """As the site does it: a choice is made when a seat is asked, and lands once its thinking is over."""
    match, random = Playthrough(game, table, seed), Random(seed)
    since, pending = {}, {}
    while not match.is_over:
        asked = [(prompt.seat, prompt.decision) for prompt in match.prompts]
        # Where seats act at once, a rival's move can make a choice illegal before it lands.
        pending = {
            (seat, decision): (at, move)
            for (seat, decision), (at, move) in pending.items()
            if (seat, decision) in asked and is_listed(move, match.legal_moves(seat))
        }
        for decision in asked:
            seat, _ = decision
            since.setdefault(decision, match.now)
            if decision not in pending and (choice := bots[seat](match.view(seat), random)):
                pending[decision] = (max(match.now, since[decision] + choice.thinking), choice.move)
        decision = min(pending, key=lambda decision: pending[decision][0], default=None)
        if decision is None or match.timer_rings_by(pending[decision][0]):
            match.wake()
        else:
            (seat, _), (at, move) = decision, pending.pop(decision)
            match.move(seat, move, at=at, by=actors[seat] if actors else Actor.BOT)
            since[decision] = at
    return match


def refusal(match, seat, move, **how):
    """The reason for which the rules refuse a move."""
    with pytest.raises(IllegalMove) as refused:
        match.move(seat, move, **how)
    return refused.value.reason

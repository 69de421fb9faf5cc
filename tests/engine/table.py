"""A match that lives in memory only, in time that the test controls."""

from datetime import timedelta
from typing import NamedTuple

import msgspec

from accounts.lookalikes import BOT_NAMES
from games.display.refusals import in_words
from games.engine.advance import advance
from games.engine.commands.joining import Join, Open
from games.engine.commands.playing import ComeBack, MakeMove, Propose, Resign
from games.engine.referee import Circumstances
from games.engine.values.effects import StoreStep
from games.engine.values.match import MatchState, Occupant, Pace
from games.engine.values.progress import NoClock, Progress, Wish
from games.models.sight import sight_for
from games.models.snapshot import snapshot_of
from games.rules.registry import GAMES
from games.tables.terms import Terms, checked_options


class Time:
    def __init__(self):
        self.now, self.tables = 1_800_000_000_000, []

    def jump(self, **delta):
        """No timer rings."""
        self.now += timedelta(**delta) // timedelta(milliseconds=1)

    def passes(self, **delta):
        """Each table is woken whenever it is due."""
        end = self.now + timedelta(**delta) // timedelta(milliseconds=1)
        while due := [table for table in self.tables if table.match.due_at and table.match.due_at <= end]:
            first = min(due, key=lambda table: table.match.due_at)
            self.now = max(self.now, first.match.due_at)
            first.do(None)
        self.now = end


class Holiday(NamedTuple):
    """A stored match learns of a holiday from its user's row."""

    user: int
    until: str | None

    def __call__(self, referee):
        if seat := referee.find_seat(self.user):
            seat.holiday_until = self.until


class Table:
    time = None

    def __init__(
        self,
        game,
        host,
        *guests,
        bots=0,
        free=0,
        level="easy",
        options=None,
        pace="live",
        clock=None,
        starter=0,
        seed=bytes(32),
        ask_ready=False,
        state=None,
        bot_delay=1,
        **terms,
    ):
        self.people, self.effects, self.bot_delay = [host, *guests], [], bot_delay
        rules, size = GAMES[game], len(self.people) + bots + free
        self.match = MatchState(
            id="inmemory",
            invite="the invitation",
            host=host.user,
            game=game,
            rules_version=rules.version,
            size=size,
            options=checked_options(rules, Terms(game, size, options=options or {}, pace=pace)),
            pace=Pace(pace),
            clock=clock or NoClock(),
            starter=starter,
            seed=seed,
            progress=Progress(clock_is_usual=clock is None),
            touched_at=self.time.now,
            **terms,
        )
        self.invite = self.match.invite
        self.time.tables.append(self)
        robots = [Occupant(size - bots + place, name=BOT_NAMES[place], bot=level) for place in range(bots)]
        self.do(Open([host.in_seat(0), *robots], ask_ready, state))
        for guest in guests:
            self.join(guest)

    def do(self, command, **circumstances):
        """Gives the effects."""
        with in_words():
            self.match, effects = advance(
                self.match, command, self.time.now, Circumstances(bot_delay=self.bot_delay, **circumstances)
            )
        self.effects += effects
        return effects

    def steps(self, **wanted):
        stored = (effect for effect in self.effects if isinstance(effect, StoreStep))
        return [
            step for step in stored if all(getattr(step, name) == value for name, value in wanted.items())
        ]

    def seen(self, by=None):
        return sight_for(snapshot_of(self.match), (by or self.people[0]).user)

    def join(self, person):
        self.do(Join(person, self.invite))

    def move(self, person, move=None, version=None):
        """Makes the first legal move, unless one is given."""
        sight = self.seen(person)
        move = msgspec.to_builtins(sight.legal_moves[0]) if move is None else move
        self.do(MakeMove(person.user, move, sight.version if version is None else version))
        return self.seen(person)

    def play_turn(self, person):
        while self.seen(person).legal_moves:
            self.move(person)

    def resign(self, person):
        self.do(Resign(person.user))

    def come_back(self, person):
        self.do(ComeBack(person.user))

    def agree(self, wish, *people):
        for person in people or self.people:
            self.do(Propose(person.user, Wish(wish)))


def seconds_left(table):
    return round((table.seen().deadline_ms - table.time.now) / 1000)

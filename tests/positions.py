"""Seeded positions in mid-play, to look at. Each has the most players, and is seen from the first seat.

In the test's own process, `store(name)` gives a match's id. On a running site, `store_on(site)` gives the
address of each, and `log_in` brings a browser to that seat.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from types import SimpleNamespace

from accounts.models import User
from games.models import Match, Pace
from games.models.progress import NoClock
from games.models.times import DAY
from games.play import seating
from games.play.change import change
from games.rules.coloretto.values import Draw
from games.rules.game import Actor
from games.rules.kezao.values import Pass, Play
from games.rules.registry import GAMES
from games.tables import opening
from games.tables.terms import Terms
from tests.harness.site import PASSWORD

NAMES = ("Anaïs", "Bruno", "Cléo", "Dimitri", "Maya")
VIEWER = NAMES[0]
MOST_STEPS = 5000


def at_random(view, moves, luck):
    return luck.choice(moves)


def racing(mistakes):
    """The viewer starts with so many mistakes, and then passes. The others mostly play what fits."""

    def choose(view, moves, luck):
        if Pass() not in moves:
            return luck.choice(moves)
        if view.seat == 0:
            wanted = [card for card in view.hand if not view.rule.admits(card)]
            return Play(wanted[0].id) if wanted and len(view.hand) < 7 + 3 * mistakes else Pass()
        right = luck.random() < 0.9
        wanted = [card for card in view.hand if view.rule.admits(card) == right]
        return Play(wanted[0].id) if wanted else Pass()

    return choose


def mixed_dice(view, moves, luck):
    return Pass() if Pass() in moves else moves[len(moves) // 2]


def drawing(view, moves, luck):
    return Draw() if Draw() in moves else luck.choice(moves)


@dataclass(frozen=True)
class Position:
    game: str
    reached: Callable | None  # takes the viewer's view and legal moves. None is the end of the match
    choose: Callable = at_random
    options: dict = field(default_factory=dict)
    pace: Pace = Pace.LIVE


def _mid_race(cards):
    return lambda view, moves: (
        Pass() in moves
        and len(view.hand) == cards
        and len(view.on_table) == 2
        and view.rule.with_
        and view.rule.without
    )


def _verdicts(view):
    return {judged.verdict for judged in view.last_throw.cards} if view.last_throw else set()


POSITIONS = {
    "kezao": Position("kezao", _mid_race(7), racing(0)),
    "kezao-13-cards": Position("kezao", _mid_race(13), racing(2)),
    "kezao-roll": Position(
        "kezao", lambda view, moves: view.phase == "roll" and moves and view.throw, racing(0)
    ),
    "kezao-call": Position("kezao", lambda view, moves: view.phase == "call" and moves, mixed_dice),
    "kezao-cue": Position("kezao", lambda view, moves: view.phase == "cue" and view.throw, racing(0)),
    "kezao-mistake": Position(
        "kezao", lambda view, moves: len(view.hand) == 13 and "mistake" in _verdicts(view), racing(2)
    ),
    "kezao-late": Position("kezao", lambda view, moves: "late_full" in _verdicts(view), racing(0)),
    "kezao-round": Position("kezao", lambda view, moves: view.round == 2, racing(0)),
    "kezao-sealed": Position(
        "kezao",
        lambda view, moves: view.phase == "race" and view.rule is None,
        racing(0),
        pace=Pace.CORRESPONDENCE,
    ),
    "kezao-over": Position("kezao", lambda view, moves: view.phase == "over", racing(0), {"points": 2}),
    "kakuzu": Position("kakuzu", lambda view, moves: moves and view.grid.count(".") < 50),
    "kakuzu-announce": Position(
        "kakuzu", lambda view, moves: moves and view.grid.count(".") < 50, options={"mode": "announce"}
    ),
    "coloretto-place": Position(
        "coloretto", lambda view, moves: moves and view.drawn and view.pile < 45 and view.out
    ),
    "sticks-round": Position("sticks", lambda view, moves: moves and view.round == 2),
    "coloretto": Position(
        "coloretto",
        lambda view, moves: (
            Draw() in moves and view.pile < 40 and sum(len(row.cards) for row in view.rows) >= 6
        ),
        drawing,
    ),
    "sticks": Position(
        "sticks", lambda view, moves: moves and len(view.trick) == 3 and 4 < len(view.hand) < 8
    ),
}


def store(name):
    return store_position(POSITIONS[name])


def store_position(position, seats=None):
    seats = seats or GAMES[position.game].seats[-1]
    host, *guests = (_account(name) for name in NAMES[:seats])
    terms = Terms(
        position.game, seats, options=position.options, pace=position.pace, clock=NoClock(), starter=1
    )
    table = opening.open_table(host.pk, terms)
    Match.objects.filter(pk=table.id).update(seed=bytes(32).hex())
    for guest in guests:
        seating.join(table.id, guest.pk, table.invite)
    change(table.id, lambda referee: _play_up_to(position, referee))
    return table.id


def store_on(site, names=tuple(POSITIONS)):
    script = (
        "import json; from tests.positions import store\n"
        f"print(json.dumps({{name: store(name) for name in {list(names)}}}))"
    )
    done = site.run("shell", "--verbosity", "0", "--command", script)
    assert done.returncode == 0, done.stderr
    return {name: f"{site.url}/tables/{id}/" for name, id in json.loads(done.stdout).items()}


def log_in(person, site):
    """Gives a browser's `Person` the viewer's login."""
    person.api = SimpleNamespace(name=VIEWER)
    person.log_in_unseen(site)


def _account(name):
    found = User.objects.filter(username=name).first()
    return found or User.objects.create_user(name, password=PASSWORD if name == VIEWER else None)


def _play_up_to(position, referee):
    """A day ahead of the match's clock, so that a race stands still, unless an outage voids it."""
    rules, luck, at = referee.rules, Random(1), DAY * 1000
    for _ in range(MOST_STEPS):
        view = rules.view(referee.state, 0)
        is_over = rules.is_over(referee.state)
        if position.reached(view, rules.legal_moves(view)) if position.reached else is_over:
            return
        assert not is_over, "the match ended before the position came up"
        at += luck.randrange(150, 600)
        due, prompts = rules.wake_at(referee.state), rules.prompts(referee.state)
        if due is not None and (due <= at or not prompts):
            referee.wake(at := max(at, due))
        else:
            view = rules.view(referee.state, seat := luck.choice(prompts).seat)
            referee.play(seat, position.choose(view, rules.legal_moves(view), luck), Actor.PLAYER, at)
    raise AssertionError("the position never came up")

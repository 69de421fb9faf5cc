"""Seeded positions in mid-play, to look at. Each has the most players, and is seen from the first seat.

In the test's own process, `store(name)` gives a match's id. On a running site, `store_on(site)` gives the
address of each, and `log_in` brings a browser to that seat.
"""

import json
from random import Random
from types import SimpleNamespace

from accounts.models import User
from games.engine.values.progress import NoClock
from games.models import Match, Pace
from games.models.times import DAY
from games.play.change import change
from games.rules.game import Actor
from games.rules.registry import GAMES
from games.tables import opening, seating
from games.tables.terms import Terms
from tests.harness.site import PASSWORD
from tests.specimens import specimen_of

NAMES = ("Anaïs", "Bruno", "Cléo", "Dimitri", "Maya")
VIEWER = NAMES[0]
MOST_STEPS = 5000
POSITIONS = {name: position for key in GAMES for name, position in specimen_of(key).positions.items()}


def store(name):
    return store_position(POSITIONS[name])


def store_position(position, seats=None):
    seats = seats or GAMES[position.game].seats[-1]
    host, *guests = (_account(name) for name in NAMES[:seats])
    terms = Terms(
        position.game, seats, options=position.options, pace=Pace(position.pace), clock=NoClock(), starter=1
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

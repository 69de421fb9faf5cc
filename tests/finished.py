"""Short seeded matches that are over, to look back on. The first seat is `positions.VIEWER`'s."""

import json

from games.models import Pace
from games.rules.kezao.values import Pass, Play
from games.rules.registry import GAMES
from tests.positions import Position, at_random, store_position

SHORTEST = {"kezao": {"points": 1}, "kakuzu": {"opening": 27}, "coloretto": {}, "sticks": {"rounds": 1}}


def _racing_fallibly(view, moves, luck):
    """The viewer errs in the first throw and passes in the second. After that, everybody plays what fits."""
    if Pass() not in moves:
        return luck.choice(moves)
    slip = view.seat == 0 and {0: "wrong card", 1: "pass"}.get(view.throw)
    wanted = [card for card in view.hand if view.rule.admits(card) != (slip == "wrong card")]
    dawdles = view.seat != 0 and view.throw < 2
    return Play(wanted[0].id) if wanted and slip != "pass" and not dawdles else Pass()


def store_finished(game, seats=None, pace=Pace.LIVE, **options):
    choose = _racing_fallibly if game == "kezao" else at_random
    position = Position(game, None, choose, SHORTEST[game] | options, pace)
    return store_position(position, seats or GAMES[game].seats[0])


def store_finished_on(site):
    """The address of a match of each game."""
    script = (
        "import json; from tests.finished import SHORTEST, store_finished\n"
        "print(json.dumps({game: store_finished(game) for game in SHORTEST}))"
    )
    done = site.run("shell", "--verbosity", "0", "--command", script)
    assert done.returncode == 0, done.stderr
    return {game: f"{site.url}/tables/{id}/" for game, id in json.loads(done.stdout).items()}

"""Short seeded matches that are over, to look back on. The first seat is `positions.VIEWER`'s."""

import json

from games.models import Pace
from games.rules.registry import GAMES
from tests.positions import store_position
from tests.specimens import Position, specimen_of


def store_finished(game, seats=None, pace=Pace.LIVE, **options):
    specimen = specimen_of(game)
    position = Position(game, None, specimen.flawed_play, specimen.short_options | options, pace)
    return store_position(position, seats or GAMES[game].seats[0])


def store_finished_on(site):
    """The address of a match of each game."""
    script = (
        "import json; from tests.finished import store_finished\n"
        f"print(json.dumps({{game: store_finished(game) for game in {list(GAMES)}}}))"
    )
    done = site.run("shell", "--verbosity", "0", "--command", script)
    assert done.returncode == 0, done.stderr
    return {game: f"{site.url}/tables/{id}/" for game, id in json.loads(done.stdout).items()}

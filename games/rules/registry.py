"""The only place, outside a game's own files, that knows its name."""

from games.rules.coloretto import Coloretto
from games.rules.game import AnyGame
from games.rules.kakuzu import Kakuzu
from games.rules.kezao import Kezao
from games.rules.kezao.game import KezaoVersion1
from games.rules.sticks import Sticks

# Every version that a stored match may use, the oldest of each game first.
_VERSIONS: tuple[AnyGame, ...] = (KezaoVersion1(), Kezao(), Kakuzu(), Coloretto(), Sticks())

GAMES: dict[str, AnyGame] = {game.key: game for game in _VERSIONS}
_BY_VERSION = {(game.key, game.version): game for game in _VERSIONS}


def rules_of(key: str, version: int) -> AnyGame:
    return _BY_VERSION[key, version]

"""Who meets whom in a tournament's next round. Pure Python. `docs/developers/pairing.md` explains it."""

from games.pairing.history import Round
from games.pairing.next_round import pair

__all__ = ["Round", "pair"]

"""What a player does during a match that has a rate limit of its own."""

from accounts import limits
from games.engine.commands.playing import MakeMove, Propose
from games.engine.values.progress import Wish
from games.models.snapshot import Snapshot
from games.play.change import change


def make_move(
    match_id: str,
    user_id: int,
    move: object,
    version: int,
    arrived: int | None = None,
    *,
    by_program: bool = False,
    seat: int | None = None,
) -> Snapshot:
    with limits.REFUSED_MOVES.if_it_fails(user_id):
        return change(match_id, MakeMove(user_id, move, version, by_program, seat), arrived)


def propose(match_id: str, user_id: int, wish: Wish) -> Snapshot:
    limits.PROPOSALS.spend(user_id)
    return change(match_id, Propose(user_id, wish))

"""A game's real board for a position that belongs to no match, as in a lesson or a puzzle.

A view turns its position into a `Sight` with `sight_at`, and renders a template that extends
`learning/board.html` with `board_context`. It answers a posted move with such a page, or a redirect to one.
"""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.http import HttpRequest

from games.display import display_of
from games.display.base import Scene
from games.display.position import board_of, scene_of, seats_of
from games.engine.values.match import MatchState, Occupant, Status
from games.engine.values.progress import RECENT_LINES, Progress, Standing, lines_of
from games.models.sight import Sight, sight_of
from games.models.snapshot import snapshot_of
from games.models.times import now_ms
from games.rules.game import Actor, AnyGame, Event


def sight_at(
    rules: AnyGame,
    state: Any,
    names: Sequence[str],
    you: int = 0,
    events: Sequence[Event] = (),
    epoch: int = 0,
) -> Sight:
    """`events` led to the position, the earliest first. `epoch` is the Unix time of match time 0."""
    lines = lines_of(msgspec.to_builtins(events), Actor.PLAYER)
    match = MatchState(
        game=rules.key,
        rules_version=rules.version,
        size=len(names),
        options={},
        seed=b"",
        status=Status.FINISHED if rules.is_over(state) else Status.PLAYING,
        seats=[Occupant(seat, name=name) for seat, name in enumerate(names)],
        state=state,
        progress=Progress(
            standings=[Standing() for _ in names], lines=len(lines), recent=lines[-RECENT_LINES:]
        ),
        epoch=epoch,
    )
    return sight_of(snapshot_of(match), you)


def board_context(sight: Sight, action: str, scene: Scene[Any] | None = None) -> dict[str, Any]:
    """Moves are posted to `action`. A `scene` replaces the sight's own, to offer no move or advise one."""
    scene, display = scene or scene_of(sight), display_of(sight.rules.key)
    return {
        "game": sight.rules.key,
        "display": display,
        "art": display.pieces(),
        "action": action,
        "now": now_ms(),
        "you": sight.you,
        "may_move": bool(scene.moves),
        "instruction": display.instruction(scene) or "",
        "seats": seats_of(sight, scene),
        "board": board_of(sight, scene),
    }


def posted_move(request: HttpRequest, rules: AnyGame) -> Any:
    """The button's move, completed by any field such as `move.digit`. `None` if it is no move of the game."""
    try:
        button = msgspec.json.decode(request.POST.get("move", ""), type=dict[str, Any])
        fields = {
            name.removeprefix("move."): msgspec.json.decode(str(value))
            for name, value in request.POST.items()
            if name.startswith("move.")
        }
        return msgspec.convert(button | fields, rules.move_type)
    except (msgspec.DecodeError, RecursionError):
        return None

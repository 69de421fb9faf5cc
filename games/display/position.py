"""The seats and the board, which a table, a replay and the desk all show."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from django.utils.safestring import SafeString

from accounts.names import split_mark
from games.display import display_of
from games.display.base import Scene
from games.display.remembering import draw
from games.engine.values.events import read_event
from games.models.sight import SeenSeat, Sight
from games.rules.game import Event


def scene_of(sight: Sight) -> Scene[Any]:
    def look_back() -> Iterator[Event]:
        return (read_event(line.event, sight.rules) for line in reversed(sight.recent))

    moves, over = sight.legal_moves, sight.is_over
    if sight.cover is not None:
        return Scene(sight.cover, sight.names, None, (), over, sight.epoch, sight.aids, look_back)
    scene = Scene(sight.view, sight.names, sight.you, moves, over, sight.epoch, sight.aids, look_back)
    if sight.is_replayed:
        return replace(scene, is_replayed=True, hidden=sight.hidden, advised=sight.advised)
    return scene


def render_position(sight: Sight, scene: Scene[Any] | None = None) -> SafeString:
    game, scene = sight.rules.key, scene or scene_of(sight)
    display = display_of(game)
    standings = zip(sight.seats, display.seats(scene), strict=True)
    board = {"scene": scene, "view": scene.view, "board": display.board(scene)}
    context = {
        "game": game,
        "seats": [_seat(sight, seat, standing) for seat, standing in standings],
        "seat_template": f"games/{game}/seat.html",
        "board": draw(f"games/{game}/board.html", board),
    }
    return draw("display/position.html", context)


def _seat(sight: Sight, seat: SeenSeat, standing: Mapping[str, Any]) -> Mapping[str, Any]:
    """A seat's context holds only what is shown, so that the memo of the seats outlasts a move."""
    has_bank = seat.bank is not None and not seat.bot and not sight.is_over
    name, mark = split_mark(seat.name) if seat.name and seat.is_guest else (seat.name, "")
    return {
        "position": seat.position,
        "name": name,
        "guest_mark": mark,
        "is_you": seat.position == sight.you,
        "awaited": seat.awaited,
        "presence": str(seat.presence),
        "standing": standing,
        "bank": seat.bank if has_bank else None,
        "deadline": seat.deadline if has_bank else None,
    }

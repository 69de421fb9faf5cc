"""The seats and the board, which a table, a replay and the desk all show."""

import pickle
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.names import split_mark
from games.display import display_of
from games.display.base import Scene
from games.display.remembering import draw, joined, per_language, piece
from games.engine.values.events import read_event
from games.engine.values.progress import Presence
from games.models.sight import Sight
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
    return scene if sight.advised is None else replace(scene, advised=sight.advised)


def render_position(sight: Sight) -> SafeString:
    scene = scene_of(sight)
    return seats_of(sight, scene) + board_of(sight, scene)


def board_of(sight: Sight, scene: Scene[Any]) -> SafeString:
    game = sight.rules.key
    context = {"scene": scene, "view": scene.view, "board": display_of(game).board(scene)}
    return joined((_board_opening(game), draw(f"games/{game}/board.html", context), SafeString("</section>")))


def seats_of(sight: Sight, scene: Scene[Any]) -> SafeString:
    game, seats = sight.rules.key, []
    for seat, standing in zip(sight.seats, display_of(game).seats(scene), strict=True):
        has_bank = seat.bank is not None and not seat.bot and not sight.is_over
        clock = (seat.bank, seat.deadline) if has_bank else (None, None)
        # Unlike a game's own values, their pickle can be hashed, and tells text from markup.
        own = _standing(game, pickle.dumps(standing))
        is_you = seat.position == sight.you
        seats.append(
            _seat(seat.position, seat.name, seat.is_guest, is_you, seat.awaited, seat.presence, own, *clock)
        )
    return joined((_seats_opening(), *seats, SafeString("</ol>")))


@per_language
def _board_opening(game: str) -> SafeString:
    return format_html(
        '<section id="board" class="board {}" aria-label="{}" tabindex="-1">', game, _("Table")
    )


@per_language
def _seats_opening() -> SafeString:
    return format_html('<ol id="seats" class="seats" aria-label="{}">', _("Players"))


@per_language
def _standing(game: str, pickled: bytes) -> SafeString:
    return draw(f"games/{game}/seat.html", {"standing": pickle.loads(pickled)})


@piece("display/seat.html")
def _seat(
    position: int,
    name: str | None,
    is_guest: bool,
    is_you: bool,
    awaited: bool,
    presence: Presence | None,
    standing: SafeString,
    bank: int | None,
    deadline: int | None,
) -> Mapping[str, Any]:
    name, mark = split_mark(name) if name and is_guest else (name, "")
    return {
        "position": position,
        "name": name,
        "guest_mark": mark,
        "is_you": is_you,
        "awaited": awaited,
        "presence": str(presence),
        "standing": standing,
        "bank": bank,
        "deadline": deadline,
    }

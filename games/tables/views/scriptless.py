"""What a table page does for a browser with JavaScript off: confirming a move, and reloading."""

from dataclasses import dataclass
from typing import Any

import msgspec
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.models import User
from accounts.preferences import Confirming
from games.display import display_of
from games.display.position import scene_of
from games.models import Pace, Status
from games.models.sight import Sight
from games.models.times import now_ms
from games.play.reading import look
from games.web.views import Request, for_players, number_in_query

RELOAD_SECONDS = 5
_RELOADING = "reloading"  # in the session


@dataclass(frozen=True)
class Choice:
    """A move that waits to be confirmed."""

    move: str  # JSON
    version: int
    words: str


def ask_to_confirm(user: User, match_id: str, move: Any, version: int) -> HttpResponse | None:
    """`None` if the move is to be made, or refused, at once."""
    sight = look(match_id, user.pk)
    wanted = user.confirming in (Confirming.ALWAYS, sight.pace) and len(sight.legal_moves) > 1
    choice = _choice(sight, msgspec.json.encode(move).decode(), version) if wanted else None
    if choice is None:
        return None
    return redirect(reverse("table", args=[match_id], query={"move": choice.move, "version": version}))


def scriptless_context(request: Request, sight: Sight) -> dict[str, Any]:
    is_waiting = sight.awaits_hint or not (sight.is_over or sight.needs_you)
    yours = sight.your_seat
    is_timed = sight.pace == Pace.LIVE and sight.status == Status.PLAYING
    return {
        "choice": _choice(sight, request.GET.get("move", ""), number_in_query(request, "version")),
        "is_waiting": is_waiting,
        "reloads": is_waiting and request.session.get(_RELOADING, False),
        "reload_seconds": RELOAD_SECONDS,
        "seconds_left": max(0, yours.deadline - now_ms()) // 1000
        if is_timed and yours and yours.deadline
        else None,
    }


@for_players
def set_reloading(request: Request, match_id: str) -> HttpResponse:
    """It is off until asked for, since a reload takes a slow reader's place away from them."""
    if request.method == "POST":
        look(match_id, request.user.pk)
        request.session[_RELOADING] = request.POST.get("reloading") == "on"
    return redirect("table", match_id)


def _choice(sight: Sight, sent: str, version: int) -> Choice | None:
    try:
        move = msgspec.json.decode(sent, type=sight.rules.move_type)
    except (msgspec.DecodeError, RecursionError):
        return None
    scene = scene_of(sight)
    if move not in scene.moves or sight.racing or version < sight.asked_at_version:
        return None
    words = display_of(sight.rules.key).name_move(scene, move)
    return Choice(msgspec.json.encode(move).decode(), version, words) if words else None

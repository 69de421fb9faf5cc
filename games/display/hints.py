"""A hint in words. It takes the place of the status line's sentence, so that the board does not move."""

from typing import Any

from django.utils.translation import gettext as _

from games.display import display_of
from games.display.base import Scene
from games.models.sight import Sight


def hint_in_words(sight: Sight, scene: Scene[Any]) -> str | None:
    if sight.advised is None:
        return _("Looking for a hint…") if sight.awaits_hint else None
    display = display_of(sight.rules.key)
    if len(scene.moves) > 1 and (explained := display.explain_hint(scene, sight.advised)):
        return explained
    reason = _("The hard bot would play this.") if len(scene.moves) > 1 else _("It is your only move.")
    name = display.name_move(scene, sight.advised)
    return f"{name}. {reason}" if name else reason

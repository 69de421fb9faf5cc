"""One screen in two halves, for two players who face each other and play at once."""

from dataclasses import replace

from django.utils.safestring import SafeString

from games.display import display_of
from games.display.headline import headline
from games.display.position import scene_of
from games.display.remembering import draw
from games.engine.values.progress import Presence
from games.models import Status
from games.models.sight import Sight


def facing_board(sight: Sight) -> SafeString:
    """It is the same whichever of the two seats the sight is of."""
    game, display = sight.rules.key, display_of(sight.rules.key)
    scenes = [replace(scene_of(half), is_half=True) for half in sight.halves]
    lines = []
    for half, scene in zip(sight.halves, scenes, strict=True):
        seat = half.your_seat
        assert seat
        plays = half.status == Status.PLAYING and seat.presence is Presence.PRESENT
        sentence = (display.instruction(scene) if plays else None) or headline(half)
        lines.append(draw("display/half_status.html", {"sight": half, "seat": seat, "sentence": sentence}))
    context = {"game": game, "board": display.facing(scenes), "lines": lines}
    return draw("display/facing.html", context)

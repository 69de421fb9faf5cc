from games.models.match import Match, Pace, Status
from games.models.move import Move
from games.models.pulse import Pulse
from games.models.seat import Seat

__all__ = ["Match", "Move", "Pace", "Pulse", "Seat", "Status"]

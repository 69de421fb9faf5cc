from games.models.match import Match, Pace, Status
from games.models.move import Move
from games.models.notice import Notice
from games.models.pulse import Outage, Pulse
from games.models.seat import Seat

__all__ = ["Match", "Move", "Notice", "Outage", "Pace", "Pulse", "Seat", "Status"]

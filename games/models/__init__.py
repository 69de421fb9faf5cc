from games.models.chat import Block, ChatLine
from games.models.classes import Pupil, SchoolClass
from games.models.match import Match, Pace, Status
from games.models.moderation import Deed, Message, Report
from games.models.move import Move
from games.models.notice import Notice
from games.models.pulse import Outage, Pulse
from games.models.rating import Ladder, Rating, RatingChange
from games.models.review import Review
from games.models.seat import Seat

__all__ = [
    "Block",
    "ChatLine",
    "Deed",
    "Ladder",
    "Match",
    "Message",
    "Move",
    "Notice",
    "Outage",
    "Pace",
    "Pulse",
    "Pupil",
    "Rating",
    "RatingChange",
    "Report",
    "Review",
    "SchoolClass",
    "Seat",
    "Status",
]

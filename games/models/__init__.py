from games.models.chat import Block, ChatLine
from games.models.classes import Pupil, SchoolClass
from games.models.heartbeat import Heartbeat, Outage
from games.models.match import Match, Pace, Status
from games.models.moderation import LogEntry, Message, Report
from games.models.move import Move
from games.models.notice import Notice
from games.models.rating import Ladder, Rating, RatingChange
from games.models.review import Review
from games.models.seat import Seat

# Release 0.1.0 had these names.
Deed, Pulse = LogEntry, Heartbeat

__all__ = [
    "Block",
    "ChatLine",
    "Deed",
    "Heartbeat",
    "Ladder",
    "LogEntry",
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

from games.models.chat import Block, ChatLine
from games.models.classes import Group, Membership, Pupil, SchoolClass, Season
from games.models.heartbeat import Heartbeat, Outage
from games.models.holiday import Holiday
from games.models.invitations import Mailbox, MailInvitation
from games.models.match import Match, Pace, Status
from games.models.moderation import LogEntry, Message, Report
from games.models.move import Move
from games.models.notice import Notice
from games.models.push import PushDevice, PushKeys
from games.models.puzzles import PuzzleTry
from games.models.rating import Ladder, Rating, RatingChange
from games.models.review import Review
from games.models.seat import Seat
from games.models.tournaments import Entry, Place, Round, Tournament

# Release 0.1.0 had these names.
Deed, Pulse = LogEntry, Heartbeat

__all__ = [
    "Block",
    "ChatLine",
    "Deed",
    "Entry",
    "Group",
    "Heartbeat",
    "Holiday",
    "Ladder",
    "LogEntry",
    "MailInvitation",
    "Mailbox",
    "Match",
    "Membership",
    "Message",
    "Move",
    "Notice",
    "Outage",
    "Pace",
    "Place",
    "Pulse",
    "Pupil",
    "PushDevice",
    "PushKeys",
    "PuzzleTry",
    "Rating",
    "RatingChange",
    "Report",
    "Review",
    "Round",
    "SchoolClass",
    "Season",
    "Seat",
    "Status",
    "Tournament",
]

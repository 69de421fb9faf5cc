"""What the site itself asks of a match. None of it is refused: what no longer applies does nothing."""

from typing import Any

from msgspec.structs import replace

from games.bots.choice import Choice
from games.engine import absence, bot_moves, endings, seating
from games.engine.referee import Referee
from games.engine.values.events import Forfeit
from games.engine.values.match import OVER, UNDER_WAY, Status
from games.engine.values.progress import Plan
from games.rules.game import Actor, Value


class HandInSearch(Value, frozen=True):
    """Gives a bot the move that its search found, unless the table has moved on."""

    seat: int
    asked: Plan
    choice: Choice[Any]

    def __call__(self, referee: Referee) -> None:
        plan = referee.progress.standings[self.seat].plan
        if plan and replace(plan, due=self.asked.due) == self.asked:
            bot_moves.adopt(referee, self.seat, self.asked, self.choice)


class Withdraw(Value, frozen=True):
    """Takes a user from an open table. In a match under way they forfeit, if a reason is given."""

    user: int
    reason: Forfeit | None = None
    by: Actor = Actor.PLAYER

    def __call__(self, referee: Referee) -> None:
        seat = referee.find_seat(self.user)
        if seat and referee.match.status is Status.OPEN:
            seating.stand_up(referee, seat)
        elif seat and self.reason and referee.match.status in UNDER_WAY:
            for position in referee.in_play_with(seat):
                absence.forfeit(referee, position, self.reason, self.by)


class ForgetDeclining(Value, frozen=True):
    """Takes the name of a user who declined an invitation off the table."""

    user: int

    def __call__(self, referee: Referee) -> None:
        seating.forget_declining(referee, self.user)
        referee.progress.version += 1


class CallOff(Value, frozen=True):
    def __call__(self, referee: Referee) -> None:
        if referee.match.status not in OVER:
            endings.end(referee, Status.CANCELLED)


class Refresh(Value, frozen=True):
    """Shows open pages a change that is not the match's own, such as a new name or a holiday."""

    def __call__(self, referee: Referee) -> None:
        # The match is not touched, since that time orders the matches under way and sets the expiry.
        referee.progress.version += 1


class NoteOwnersRuling(Value, frozen=True):
    """Tells the table that the site's owner, who plays there, has acted as a moderator."""

    def __call__(self, referee: Referee) -> None:
        referee.progress.owner_has_ruled = True
        referee.mark_changed()

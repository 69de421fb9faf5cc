"""Taking somebody out of all their matches, so that the others can go on."""

from functools import partial

from games.models import Match, Status
from games.models.events import Forfeit
from games.models.match import UNDER_WAY
from games.models.progress import Presence
from games.play import absence, seating
from games.play.change import change
from games.play.referee import Referee
from games.rules.game import Actor


def withdraw(user_id: int, reason: Forfeit = "left", by: Actor = Actor.PLAYER) -> None:
    for match_id in Match.objects.of(user_id).not_over().values_list("pk", flat=True):
        change(match_id, partial(_withdraw, user_id=user_id, reason=reason, by=by))


def _withdraw(referee: Referee, user_id: int, reason: Forfeit, by: Actor) -> None:
    seat = referee.find_seat(user_id)
    if seat and referee.match.status == Status.OPEN:
        seating.stand_up(referee, seat)
    elif (
        seat
        and referee.match.status in UNDER_WAY
        and seat.position in referee.people(Presence.PRESENT, Presence.AWAY)
    ):
        absence.forfeit(referee, seat.position, reason, by)


def retell(match_id: str) -> None:
    """Shows open pages a change that is not the match's own, such as a player's new name."""
    change(match_id, Referee.mark_changed)

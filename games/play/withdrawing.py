"""Taking somebody out of all their matches, so that the others can go on."""

from functools import partial

from django.db import transaction

from accounts.models import User
from games.models import LogEntry, Match, Report, Seat, Status
from games.models.events import Forfeit
from games.models.match import OVER, UNDER_WAY
from games.models.moderation import Action
from games.play import absence, endings, seating
from games.play.referee import Referee
from games.play.stuck import change_even_if_stuck
from games.rules.game import Actor

PAST_MATCHES_RETOLD = 50


def withdraw(user_id: int, reason: Forfeit = "left", by: Actor = Actor.PLAYER) -> None:
    for match_id in Match.objects.of(user_id).not_over().values_list("pk", flat=True):
        if not change_even_if_stuck(match_id, partial(_withdraw, user_id=user_id, reason=reason, by=by)):
            # It can go on neither with them nor without them.
            change_even_if_stuck(match_id, _cancel)


def leave_open_tables(user_id: int) -> None:
    def act(referee: Referee) -> None:
        if referee.match.status == Status.OPEN and (seat := referee.find_seat(user_id)):
            seating.stand_up(referee, seat)

    for match_id in Match.objects.of(user_id).filter(status=Status.OPEN).values_list("pk", flat=True):
        change_even_if_stuck(match_id, act)


def _withdraw(referee: Referee, user_id: int, reason: Forfeit, by: Actor) -> None:
    seat = referee.find_seat(user_id)
    if seat and referee.match.status == Status.OPEN:
        seating.stand_up(referee, seat)
    elif seat and referee.match.status in UNDER_WAY:
        for position in referee.in_play_with(seat):
            absence.forfeit(referee, position, reason, by)


def _cancel(referee: Referee) -> None:
    if referee.match.status not in OVER:
        endings.end(referee, Status.CANCELLED)


def erase(user_id: int) -> None:
    """Deletes the user. Their seats stay, with nobody's name on them."""
    withdraw(user_id)
    with transaction.atomic():
        # Again, in case they were seated meanwhile. The first pass did the work, a match at a time.
        withdraw(user_id)
        shown = on_show(user_id)
        Seat.objects.filter(user=user_id).update(note="")
        Seat.objects.filter(companion_of=user_id).update(companion_name="")
        renamings = LogEntry.objects.filter(person=user_id, action__in=(Action.RENAME, Action.UNRENAME))
        renamings.update(details={})
        # With a match and no person, it would pass for a report of the match.
        Report.objects.filter(person=user_id).update(match=None)
        # An open one keeps its words until it is closed.
        Report.objects.filter(reporter=user_id, closed_at__isnull=False).update(reason="")
        User.objects.filter(pk=user_id).delete()
    for match_id in shown:
        retell(match_id)


def on_show(user_id: int) -> list[str]:
    """Their matches that somebody may well have open. Any other is right when it is next loaded."""
    matches = Match.objects.of(user_id).order_by("-touched_at")
    past = matches.over().values_list("pk", flat=True)[:PAST_MATCHES_RETOLD]
    return [*matches.not_over().values_list("pk", flat=True), *past]


def show_new_name(user_id: int) -> None:
    for match_id in on_show(user_id):
        retell(match_id)


def retell(match_id: str) -> None:
    """Shows open pages a change that is not the match's own, such as a player's new name."""

    def act(referee: Referee) -> None:
        # That time orders everybody's history, and says when the table expires.
        touched_at = referee.match.touched_at
        referee.mark_changed()
        referee.match.touched_at = touched_at

    change_even_if_stuck(match_id, act)

"""Finding a tournament on a user's behalf."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Conflict, Forbidden, NotFound
from games.models import Tournament


def not_found() -> NotFound:
    """A private tournament gets the same answer as none, so that nobody learns which exist."""
    return NotFound("not_found", _("There is no such tournament, or it is private."))


def shown(tournament_id: str, user: User) -> Tournament:
    tournament = Tournament.objects.select_related("group").filter(pk=tournament_id).first()
    if tournament is None or not tournament.is_shown_to(user):
        raise not_found()
    return tournament


def run_by(tournament_id: str, user: User) -> Tournament:
    tournament = shown(tournament_id, user)
    if not tournament.is_run_by(user) or tournament.is_lesson:
        raise Forbidden("not_organiser", _("Only the tournament’s organiser can do that."))
    return tournament


def lock(tournament_id: str) -> Tournament:
    """People are locked before their tournament, and the tournament before its matches."""
    for tournament in Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id):
        return tournament
    raise not_found()


def check_not_over(tournament: Tournament) -> None:
    if tournament.is_over:
        raise Conflict("over", _("This tournament is over."))

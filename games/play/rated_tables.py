"""What keeps a rated table even: accounts only, no favours, and seats drawn by lot."""

from secrets import SystemRandom
from typing import Literal

from django.db.models import F
from django.utils.translation import gettext as _

from games.models import Match, Seat
from games.models.events import Unrated
from games.play.referee import Referee
from games.play.refusals import Forbidden, Invalid
from games.rules.game import Actor, AnyGame


def check_table(rules: AnyGame, match: Match, seats: list[Seat]) -> None:
    for seat in seats:
        check_seat(match, seat)
    if match.starter is not None:
        check_favour(match, "starter")
    for name, values in rules.handicaps_in(match.options, match.size).items():
        if set(values) != {rules.handicaps[name][0]}:
            check_favour(match, "handicap")


def check_seat(match: Match, seat: Seat) -> None:
    if not match.rated:
        return
    if seat.bot:
        raise _not_rateable(_("A rated table has no bots."))
    if seat.user is None:
        raise _not_rateable(_("At a rated table, each player needs their own account and screen."))
    if seat.user.is_guest:
        raise Forbidden("guest", _("This table is rated, so you need an account to sit down."))


def check_favour(match: Match, favour: Literal["starter", "handicap"]) -> None:
    if match.rated and favour == "starter":
        raise _not_rateable(_("At a rated table, who starts is drawn by lot."))
    if match.rated:
        raise _not_rateable(_("A rated table has no handicap."))


def check_program_may_move(referee: Referee) -> None:
    if referee.match.rated and referee.rules.tests_reflexes:
        message = _("A rated match of this game is a test of reflexes, so it takes no moves by API token.")
        raise Forbidden("no_programs", message)


def draw_seats(referee: Referee) -> None:
    SystemRandom().shuffle(referee.seats)
    # Out of the way first, since no two seats may share a position even for a moment.
    referee.match.seats.update(position=F("position") + referee.match.size)
    for position, seat in enumerate(referee.seats):
        seat.position = position
    Seat.objects.bulk_update(referee.seats, ["position"])


def stop_rating(referee: Referee) -> None:
    """For a seat that changes hands, whose result is then neither player's own."""
    if referee.match.rated:
        referee.match.rated = False
        referee.announce(Unrated(), by=Actor.MODERATOR)


def _not_rateable(message: str) -> Invalid:
    return Invalid("not_rateable", message, "rated")

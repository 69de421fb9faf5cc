"""What a player does during a match."""

import msgspec
from django.utils.translation import gettext as _

from accounts import limits
from games.display import display_of
from games.models import Status
from games.models.match import OVER
from games.models.progress import Wish
from games.models.snapshot import Snapshot
from games.play import absence, consent, rated_tables, seating
from games.play.change import change
from games.play.referee import Referee
from games.play.refusals import Conflict, Invalid
from games.rules.game import Actor, BaseMove, IllegalMove


def make_move(
    match_id: str,
    user_id: int,
    move: object,
    version: int,
    arrived: int | None = None,
    *,
    by_program: bool = False,
) -> Snapshot:
    """`move` is JSON data as it came, and `version` the one that the player last saw."""

    def act(referee: Referee) -> None:
        seat = _seat_to_move(referee, user_id)
        if by_program:
            rated_tables.check_program_may_move(referee)
        parsed = _parse(referee, move)
        _check_asked(referee, seat, version)
        absence.come_back(referee, seat)
        try:
            referee.play(seat, parsed, Actor.PLAYER, referee.match_time(referee.arrived))
        except IllegalMove as error:
            sentence = display_of(referee.match.game).refusals.get(error.reason)
            raise Invalid("illegal_move", str(sentence or _("You cannot do that now."))) from error
        standing = referee.progress.standings[seat]
        standing.timeouts_in_a_row, standing.moved_at, standing.moved_at_line = (
            0,
            referee.now,
            referee.progress.lines,
        )

    with limits.REFUSED_MOVES.if_it_fails(user_id):
        return change(match_id, act, arrived)


def take_device(match_id: str, user_id: int, version: int) -> Snapshot:
    """Whoever is to play at a shared screen says that they hold it, and is shown their hand."""

    def act(referee: Referee) -> None:
        seat, standings = _seat_to_move(referee, user_id), referee.progress.standings
        _check_asked(referee, seat, version)
        standings[seat].uncovered_for = standings[seat].decision
        # The seats of a screen keep one version between them. Nobody else sees a change.
        for sharer in referee.screen_of(user_id):
            standings[sharer.position].private_steps += 1
        referee.changed = True

    return change(match_id, act)


def resign(match_id: str, user_id: int, position: int | None = None) -> Snapshot:
    """One seat of the user's screen, or all of them. At an open table this is leaving."""

    def act(referee: Referee) -> None:
        if referee.match.status == Status.OPEN:
            seating.stand_up(referee, referee.seat_of(user_id))
            return
        seats = [seat for seat in seats_in_play(referee, user_id) if position in (None, seat)]
        if not seats:
            raise Conflict("forfeited", _("Nobody at this screen plays that seat."))
        for seat in seats:
            absence.forfeit(referee, seat, "resigned", Actor.PLAYER)

    return change(match_id, act)


def come_back(match_id: str, user_id: int) -> Snapshot:
    def act(referee: Referee) -> None:
        for seat in seats_in_play(referee, user_id):
            absence.come_back(referee, seat)

    return change(match_id, act)


def propose(match_id: str, user_id: int, wish: Wish) -> Snapshot:
    limits.PROPOSALS.spend(user_id)
    return change(match_id, lambda referee: consent.propose(referee, seats_in_play(referee, user_id), wish))


def decline(match_id: str, user_id: int) -> Snapshot:
    return change(match_id, lambda referee: consent.decline(referee, seats_in_play(referee, user_id)[0]))


def seats_in_play(referee: Referee, user_id: int) -> list[int]:
    """Those of the user's screen, their own first. There is at least one."""
    own = referee.seat_of(user_id)
    if referee.match.status == Status.OPEN:
        raise Conflict("not_started", _("The match has not started yet."))
    if referee.match.status in OVER:
        raise Conflict("over", _("The match is over."))
    if not (seats := referee.in_play_with(own)):
        raise Conflict("forfeited", _("You have left this match."))
    return seats


def _seat_to_move(referee: Referee, user_id: int) -> int:
    seats, prompts = seats_in_play(referee, user_id), referee.prompts()
    return next((seat for seat in seats if seat in prompts), seats[0])


def _parse(referee: Referee, move: object) -> BaseMove:
    try:
        parsed: BaseMove = msgspec.convert(move, referee.rules.move_type)
    except msgspec.ValidationError as error:
        raise Invalid("malformed_move", _("That is not a move of this game.")) from error
    # msgspec lets the tag go where a game has a single kind of move.
    if not (isinstance(move, dict) and "type" in move):
        raise Invalid("malformed_move", _("That is not a move of this game."))
    return parsed


def _check_asked(referee: Referee, seat: int, version: int) -> None:
    if referee.progress.paused_for not in (None, "absence"):
        raise Conflict("paused", _("The match is paused, so that was not played."))
    if seat not in referee.prompts():
        raise Conflict("not_your_turn", _("It is not your turn, so that was not played."))
    progress = referee.progress
    if not progress.standings[seat].asked_at_version <= version <= progress.version_for(seat):
        raise Conflict("stale", _("The table had moved on, so that was not played. Have another look."))

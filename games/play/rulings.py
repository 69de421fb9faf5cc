"""What a moderator can do to a match. Each is a step like any other, so the match still replays."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.bots import easiest_level
from games.models import Seat, Status
from games.models.match import OVER, UNDER_WAY
from games.models.progress import BankClock, Presence
from games.play import absence, clocks, endings, rated_tables, seating, thinking
from games.play.referee import Referee
from games.play.refusals import Conflict, Invalid
from games.ratings import updating
from games.rules.game import Actor


def pause(referee: Referee) -> None:
    """In the middle of a race, it is put off until the throw closes; at an open table, until it starts."""
    progress = _not_over(referee).progress
    if progress.is_held:
        raise Conflict("already_so", _("That is already so."))
    progress.pause_is_ordered, progress.proposal = True, None


def resume(referee: Referee) -> None:
    progress = _not_over(referee).progress
    if progress.pause_is_ordered:
        progress.pause_is_ordered = False
    elif referee.match.status != Status.PAUSED:
        raise Conflict("already_so", _("The match is not paused."))
    elif progress.paused_for == "absence":
        raise Conflict("all_away", _("Every player is away. The match goes on when one of them comes back."))
    else:
        absence.resume(referee)


def give_time(referee: Referee, position: int | None, seconds: int) -> None:
    """To one seat, or to all."""
    has_bank, given = isinstance(_under_way(referee).clock, BankClock), False
    for seat in referee.people(Presence.PRESENT):
        standing = referee.progress.standings[seat]
        if position not in (None, seat):
            continue
        if standing.deadline is not None:
            standing.deadline, given = standing.deadline + seconds * 1000, True
        elif has_bank and standing.bank is not None:
            standing.bank, given = standing.bank + seconds * 1000, True
    if not given:
        raise Conflict("no_clock", _("No clock is running there, so there is no time to add to."))


def move_now(referee: Referee, position: int) -> None:
    """It counts as no timeout."""
    prompt = _playing(referee).prompts().get(position)
    if prompt is None or prompt.optional:
        raise Conflict("not_awaited", _("The table is no longer waiting for this player."))
    thinking.finish_turn(referee, prompt)


def close_throw(referee: Referee) -> None:
    """The cards that have been played count. Whoever has not finished plays no more."""
    rules = _playing(referee).rules
    if rules.is_at_rest(referee.state):
        raise Conflict("no_throw", _("No throw is under way."))
    while not rules.is_at_rest(referee.state):
        if awaited := [prompt for prompt in referee.prompts().values() if not prompt.optional]:
            thinking.finish_turn(referee, awaited[0])
        else:
            referee.wake(max(referee.at, rules.wake_at(referee.state) or 0), Actor.MODERATOR)


def remove(referee: Referee, position: int) -> None:
    """A user's companions go too, or the user could play on in their seats."""
    seat = seat_at(referee, position)
    if referee.match.status == Status.OPEN:
        seating.send_away(referee, seat)
    elif seats := _under_way(referee).in_play_with(seat):
        for sharer in seats:
            absence.forfeit(referee, sharer, "removed", Actor.MODERATOR)
    else:
        raise Conflict("nobody_there", _("No player is left in this seat."))


def hand_over(referee: Referee, position: int, user: User | None) -> None:
    """To a bot, if to no user. A user's companions move to the new player's screen, or go to bots too."""
    seat, progress = seat_at(_under_way(referee), position), referee.progress
    if user and referee.find_seat(user.pk):
        raise Invalid("already_seated", _("%(name)s already has a seat here.") % {"name": user.name}, "to")
    if seat.bot and not user:
        raise Conflict("already_so", _("That is already so."))
    rated_tables.stop_rating(referee)
    for companion in referee.with_companions(seat)[1:]:
        if user:
            companion.companion_of = user
            companion.save(update_fields=["companion_of"])
        elif referee.in_play_with(companion):
            hand_over(referee, companion.position, None)
    seat.user, seat.note, seat.links_reissued = user, "", 0
    seat.companion_of, seat.companion_name = None, ""
    seat.bot = "" if user else easiest_level(referee.match.game)
    seat.bot_name = "" if user else seating.free_bot_name(referee)
    seat.save()

    standing = progress.standings[position]
    clocks.stop(standing, referee.clock, referee.at)
    standing.bank = standing.bank or clocks.opening_standing(referee.clock).bank
    standing.presence, standing.timeouts_in_a_row = Presence.PRESENT, 0
    standing.plan = standing.noticed_turn = progress.proposal = None
    progress.forfeits = [other for other in progress.forfeits if other != position]
    # Whoever sat there now has a spectator's version, which must not be lower than their last.
    progress.version += standing.private_steps
    if user and progress.paused_for == "absence":
        absence.resume(referee)


def cancel(referee: Referee) -> None:
    endings.end(_not_over(referee), Status.CANCELLED, Actor.MODERATOR)


def end(referee: Referee) -> None:
    """With the scores as they stand. A table that has not started is cancelled."""
    if referee.match.status not in UNDER_WAY:
        cancel(referee)
        return
    if referee.is_playing and not referee.rules.is_at_rest(referee.state):
        close_throw(referee)
    endings.finish(referee)


def annul(referee: Referee) -> None:
    """The match keeps its record, and loses its result and its effect on ratings."""
    if referee.match.status != Status.FINISHED:
        raise Conflict("not_finished", _("Only a finished match has a result to annul."))
    referee.match.status = Status.CANCELLED
    for seat in referee.seats:
        seat.score = seat.rank = None
    Seat.objects.bulk_update(referee.seats, ["score", "rank"])
    if referee.match.rated:
        updating.take_back(referee)


def seat_at(referee: Referee, position: int) -> Seat:
    for seat in referee.seats:
        if seat.position == position:
            return seat
    raise Conflict("free_seat", _("Nobody sits there."))


def _not_over(referee: Referee) -> Referee:
    if referee.match.status in OVER:
        raise Conflict("over", _("The match is over."))
    return referee


def _under_way(referee: Referee) -> Referee:
    if referee.match.status not in UNDER_WAY:
        raise Conflict("not_under_way", _("The match is not under way."))
    return referee


def _playing(referee: Referee) -> Referee:
    if not _under_way(referee).is_playing:
        raise Conflict("paused", _("The match is paused. Resume it first."))
    return referee

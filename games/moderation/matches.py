"""A moderator's actions on a match, and on what was said at it."""

from collections.abc import Callable
from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.live import fanout
from games.models import ChatLine
from games.models.events import Ruled
from games.models.moderation import Action
from games.moderation.interventions import (
    Intervention,
    check_impartial,
    check_may_act_on,
    has_sat_at,
    log,
    tell,
)
from games.play import rulings
from games.play.change import change
from games.play.referee import Referee
from games.play.refusals import Conflict, Invalid
from games.play.stuck import change_even_if_stuck
from games.players import namesakes
from games.rules.game import Actor


def pause(intervention: Intervention, match_id: str) -> None:
    _rule(intervention, match_id, Action.PAUSE, rulings.pause)


def resume(intervention: Intervention, match_id: str) -> None:
    _rule(intervention, match_id, Action.RESUME, rulings.resume)


def give_time(intervention: Intervention, match_id: str, seconds: int, seat: int | None = None) -> None:
    act = partial(rulings.give_time, position=seat, seconds=seconds)
    _rule(intervention, match_id, Action.GIVE_TIME, act, seat, seconds=seconds)


def move_now(intervention: Intervention, match_id: str, seat: int) -> None:
    _rule(intervention, match_id, Action.MOVE_NOW, partial(rulings.move_now, position=seat), seat)


def close_throw(intervention: Intervention, match_id: str) -> None:
    _rule(intervention, match_id, Action.CLOSE_THROW, rulings.close_throw)


def remove(intervention: Intervention, match_id: str, seat: int) -> None:
    _rule(intervention, match_id, Action.REMOVE, partial(rulings.remove, position=seat), seat)


def hand_over(intervention: Intervention, match_id: str, seat: int, to: User | None = None) -> None:
    def act(referee: Referee) -> None:
        # Either would let somebody see cards that are not theirs.
        if to == intervention.moderator:
            raise Invalid("own_seat", _("You cannot hand a seat to yourself."), "to")
        if to and has_sat_at(to, referee.match):
            raise Invalid("already_seated", _("%(name)s has or had a seat here.") % {"name": to.name}, "to")
        others = (other for other in referee.seats if other.position != seat)
        if to and to.is_guest and namesakes.has_namesake(to.guest_name, others):
            raise Invalid("name_at_table", namesakes.name_at_table(), "to")
        rulings.hand_over(referee, seat, to)

    _rule(intervention, match_id, Action.HAND_OVER, act, seat)


def cancel(intervention: Intervention, match_id: str) -> None:
    _rule(intervention, match_id, Action.CANCEL, rulings.cancel)


def end(intervention: Intervention, match_id: str) -> None:
    _rule(intervention, match_id, Action.END, rulings.end)


def annul(intervention: Intervention, match_id: str) -> None:
    _rule(intervention, match_id, Action.ANNUL, rulings.annul)


def _rule(
    intervention: Intervention,
    match_id: str,
    action: Action,
    act: Callable[[Referee], None],
    position: int | None = None,
    seconds: int = 0,
) -> None:
    def ruled(referee: Referee) -> None:
        if check_impartial(intervention.moderator, referee.match):
            referee.progress.owner_has_ruled = True
        person = None if position is None else referee.user_at(rulings.seat_at(referee, position))
        if action != Action.GIVE_TIME:
            check_may_act_on(intervention.moderator, person)
        before = [seat.user for seat in referee.seats]
        if referee.match.steps:
            referee.announce(
                Ruled(action.value, intervention.reason, position, seconds), by=Actor.MODERATOR, seat=position
            )
        else:
            referee.mark_changed()
        act(referee)
        entry = log(intervention, action, person=person, match=referee.match, seat=position, seconds=seconds)
        if not intervention.spoken:
            tell([*before, *(seat.user for seat in referee.seats)], entry)

    # What is overdue may be the very thing that is stuck, and a match must be able to end all the same.
    change(match_id, ruled, catching_up=action != Action.CANCEL)


def hide(intervention: Intervention, line_id: int) -> None:
    _set_hidden(intervention, line_id, Action.HIDE)


def unhide(intervention: Intervention, line_id: int) -> None:
    _set_hidden(intervention, line_id, Action.UNHIDE)


@transaction.atomic
def _set_hidden(intervention: Intervention, line_id: int, action: Action) -> None:
    line = ChatLine.objects.select_for_update().get(pk=line_id)
    check_may_act_on(intervention.moderator, line.author)
    if check_impartial(intervention.moderator, line.match):
        change_even_if_stuck(line.match_id, show_owners_hand)
    if line.hidden == (action == Action.HIDE):
        raise Conflict("already_so", _("That is already so."))
    line.hidden = not line.hidden
    line.save(update_fields=["hidden"])
    tell([line.author], log(intervention, action, person=line.author, match=line.match, line=line.pk))
    transaction.on_commit(partial(fanout.nudge, "chat", match_id=line.match_id), robust=True)


def show_owners_hand(referee: Referee) -> None:
    referee.progress.owner_has_ruled = True
    referee.mark_changed()

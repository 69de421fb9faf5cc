"""A moderator's actions on a match, and on what was said at it."""

from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from accounts.refusals import Conflict, Invalid
from games.engine.commands import rulings
from games.engine.commands.upkeep import NoteOwnersRuling
from games.live import fanout
from games.models import ChatLine
from games.models.match_state import person_of
from games.models.moderation import Action
from games.moderation.interventions import (
    Intervention,
    check_impartial,
    check_may_act_on,
    has_sat_at,
    log,
    tell,
)
from games.play import store
from games.play.change import change
from games.play.stuck import change_even_if_stuck


def pause(intervention: Intervention, match_id: str) -> None:
    _rule(intervention, match_id, rulings.Pause())


def resume(intervention: Intervention, match_id: str) -> None:
    _rule(intervention, match_id, rulings.Resume())


def give_time(intervention: Intervention, match_id: str, seconds: int, seat: int | None = None) -> None:
    _rule(intervention, match_id, rulings.GiveTime(seat, seconds))


def move_now(intervention: Intervention, match_id: str, seat: int) -> None:
    _rule(intervention, match_id, rulings.MoveNow(seat))


def close_throw(intervention: Intervention, match_id: str) -> None:
    _rule(intervention, match_id, rulings.CloseThrow())


def remove(intervention: Intervention, match_id: str, seat: int) -> None:
    _rule(intervention, match_id, rulings.Remove(seat))


@transaction.atomic
def hand_over(intervention: Intervention, match_id: str, seat: int, to: User | None = None) -> None:
    check_impartial(intervention.moderator, match := store.lock(match_id))
    # Either of these would let somebody see cards that are not theirs.
    if to == intervention.moderator:
        raise Invalid("own_seat", _("You cannot hand a seat to yourself."), "to")
    if to and has_sat_at(to, match):
        raise Invalid("already_seated", _("%(name)s has or had a seat here.") % {"name": to.name}, "to")
    _rule(intervention, match_id, rulings.HandOver(seat, to=person_of(to.pk) if to else None))


def cancel(intervention: Intervention, match_id: str) -> None:
    _rule(intervention, match_id, rulings.Cancel())


def end(intervention: Intervention, match_id: str) -> None:
    _rule(intervention, match_id, rulings.End())


def annul(intervention: Intervention, match_id: str) -> None:
    _rule(intervention, match_id, rulings.Annul())


@transaction.atomic
def _rule(intervention: Intervention, match_id: str, ruling: rulings.Ruling) -> None:
    match, action = store.lock(match_id), Action(ruling.action)
    plays = check_impartial(intervention.moderator, match)
    seats = match.seats.select_related("user", "companion_of")
    before = list(seats)
    person = next(
        (seat.user or seat.companion_of for seat in before if seat.position == ruling.position), None
    )
    if action != Action.GIVE_TIME:
        check_may_act_on(intervention.moderator, person)
    # What is overdue may be the very thing that is stuck, and a match must be able to end all the same.
    catching_up = action != Action.CANCEL
    change(match_id, replace(ruling, reason=intervention.reason, by_a_player=plays), catching_up=catching_up)
    entry = log(
        intervention, action, person=person, match=match, seat=ruling.position, seconds=ruling.seconds
    )
    if not intervention.spoken:
        tell([seat.user for seat in (*before, *seats.all())], entry)


def hide(intervention: Intervention, line_id: int) -> None:
    _set_hidden(intervention, line_id, Action.HIDE)


def unhide(intervention: Intervention, line_id: int) -> None:
    _set_hidden(intervention, line_id, Action.UNHIDE)


@transaction.atomic
def _set_hidden(intervention: Intervention, line_id: int, action: Action) -> None:
    line = ChatLine.objects.select_for_update().get(pk=line_id)
    check_may_act_on(intervention.moderator, line.author)
    if check_impartial(intervention.moderator, line.match):
        change_even_if_stuck(line.match_id, NoteOwnersRuling())
    if line.hidden == (action == Action.HIDE):
        raise Conflict("already_so", _("That is already so."))
    line.hidden = not line.hidden
    line.save(update_fields=["hidden"])
    tell([line.author], log(intervention, action, person=line.author, match=line.match, line=line.pk))
    transaction.on_commit(partial(fanout.nudge, "chat", match_id=line.match_id), robust=True)

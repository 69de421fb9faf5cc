"""A moderator's actions on a match, and on what was said at it."""

from collections.abc import Callable
from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.acting import hold
from accounts.isolation import isolated
from accounts.models import User
from accounts.refusals import Conflict, Invalid
from games.engine.commands import rulings
from games.engine.commands.upkeep import NoteOwnersRuling
from games.live import fanout
from games.models import ChatLine, Match
from games.models.match_state import person_of
from games.models.moderation import Action
from games.moderation.interventions import (
    Intervention,
    check_impartial,
    check_may_act_on,
    has_sat_at,
    log,
    tell,
    withdraw_word_of_pause,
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


def hand_over(intervention: Intervention, match_id: str, seat: int, to: User | None = None) -> None:
    def check_newcomer(match: Match) -> None:
        # Either of these would let somebody see cards that are not theirs.
        if to == intervention.moderator:
            raise Invalid("own_seat", _("You cannot hand a seat to yourself."), "to")
        if to and has_sat_at(to, match):
            raise Invalid(
                "already_seated", _("%(name)s has or had a seat here.") % {"name": isolated(to.name)}, "to"
            )

    with transaction.atomic():
        if to and not hold([to.pk]):
            raise Invalid("account_closed", _("That account has just been closed."), "to")
        newcomer = person_of(to.pk) if to else None
        _rule(intervention, match_id, rulings.HandOver(seat, to=newcomer), check_newcomer)


def cancel(intervention: Intervention, match_id: str) -> None:
    _rule(intervention, match_id, rulings.Cancel())


def end(intervention: Intervention, match_id: str) -> None:
    _rule(intervention, match_id, rulings.End())


def annul(intervention: Intervention, match_id: str) -> None:
    _rule(intervention, match_id, rulings.Annul())


def _rule(
    intervention: Intervention,
    match_id: str,
    ruling: rulings.Ruling,
    check: Callable[[Match], None] = lambda match: None,
) -> None:
    action, position = Action(ruling.action), ruling.position
    # What is overdue may be the very thing that is stuck, and a match must be able to end all the same.
    if catching_up := action != Action.CANCEL:
        # What is overdue is saved first, since it may be the reason for a refusal, which rolls back.
        change(match_id)
    with transaction.atomic():
        match = store.lock(match_id)
        # An organiser often plays too, and may then do what falls alike on every table of the round.
        is_for_round = intervention.by_organiser and position is None and match.places.exists()
        plays = not is_for_round and check_impartial(intervention.moderator, match)
        seats = list(match.seats.select_related("user"))
        before = {seat.user_id: seat.user for seat in seats}
        person = next((before.get(seat.screen) for seat in seats if seat.position == position), None)
        if action != Action.GIVE_TIME:
            check_may_act_on(intervention.moderator, person)
        check(match)
        ruling = replace(
            ruling, reason=intervention.reason, by_a_player=plays, by_organiser=intervention.by_organiser
        )
        change(match_id, ruling, catching_up=catching_up)
        entry = log(intervention, action, person=person, match=match, **_details_of(ruling))
        if action in (Action.RESUME, Action.END, Action.CANCEL):
            withdraw_word_of_pause(match)
        if not intervention.spoken:
            tell([*before.values(), *User.objects.filter(seats__match=match)], entry)


def _details_of(ruling: rulings.Ruling) -> dict[str, int | None]:
    details = {"seat": ruling.position, "seconds": ruling.seconds}
    if isinstance(ruling, rulings.HandOver):
        # The log outlives an account, so it keeps the newcomer's id and not their name. A bot has none.
        details["to"] = ruling.to.user if ruling.to else None
    return details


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

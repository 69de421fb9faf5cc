"""A moderator's actions on a person. Each has its undoing."""

from datetime import timedelta
from functools import partial

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.login import sessions
from accounts.models import User
from accounts.refusals import Conflict, Forbidden, Invalid
from games.engine.commands.upkeep import NoteOwnersRuling
from games.live import fanout
from games.models import Match
from games.models.match import MatchQuerySet
from games.models.moderation import Action
from games.moderation.interventions import Intervention, check_may_act_on, log, tell
from games.play.stuck import change_even_if_stuck
from games.players import namesakes, withdrawing
from games.rules.game import Actor


def open_to(moderator: User, person: User) -> list[Action]:
    """The actions that make sense, as this person now stands."""
    suspended = person.suspended_until is not None
    banned = not (person.is_active or suspended)
    sensible = {
        Action.WARN: not banned,
        Action.UNWARN: person.warnings > 0,
        Action.MUTE: not person.is_muted,
        Action.UNMUTE: person.is_muted,
        Action.RENAME: True,
        Action.UNRENAME: bool(person.former_name),
        Action.SUSPEND: person.is_active,
        Action.UNSUSPEND: suspended,
        Action.BAN: not banned,
        Action.UNBAN: banned,
        Action.APPOINT: moderator.is_owner and person.is_active and not (person.is_staff or person.is_guest),
        Action.DISMISS: moderator.is_owner and person.is_staff,
    }
    return [action for action, makes_sense in sensible.items() if makes_sense]


@transaction.atomic
def warn(intervention: Intervention, person_id: int) -> None:
    person = _begin(intervention, person_id, Action.WARN)
    _change(person, warnings=person.warnings + 1)


@transaction.atomic
def unwarn(intervention: Intervention, person_id: int) -> None:
    person = _begin(intervention, person_id, Action.UNWARN)
    _change(person, warnings=person.warnings - 1)


@transaction.atomic
def mute(intervention: Intervention, person_id: int) -> None:
    _change(_begin(intervention, person_id, Action.MUTE), is_muted=True)
    transaction.on_commit(partial(fanout.nudge, "chat", user_id=person_id), robust=True)


@transaction.atomic
def unmute(intervention: Intervention, person_id: int) -> None:
    _change(_begin(intervention, person_id, Action.UNMUTE), is_muted=False)
    transaction.on_commit(partial(fanout.nudge, "chat", user_id=person_id), robust=True)


def rename(intervention: Intervention, person_id: int, name: str) -> None:
    _rename(intervention, User.objects.get(pk=person_id), Action.RENAME, name)


def unrename(intervention: Intervention, person_id: int) -> None:
    person = User.objects.get(pk=person_id)
    _rename(intervention, person, Action.UNRENAME, person.former_name or person.plain_name)


def suspend(intervention: Intervention, person_id: int, seconds: int) -> None:
    """Their matches stay theirs, and their clocks run. But no new one may start against them."""
    with transaction.atomic():
        person = _begin(intervention, person_id, Action.SUSPEND, seconds=seconds)
        _shut_out(intervention, person)
        _change(person, suspended_until=timezone.now() + timedelta(seconds=seconds))
    withdrawing.leave_open_tables(person_id)


def ban(intervention: Intervention, person_id: int) -> None:
    with transaction.atomic():
        person = _begin(intervention, person_id, Action.BAN)
        _shut_out(intervention, person)
        _change(person, suspended_until=None)
        person.tokens.all().delete()
    # A match at a time, and after the ban itself, which none of them may hold up.
    withdrawing.withdraw(person_id, "removed", Actor.MODERATOR)


@transaction.atomic
def unsuspend(intervention: Intervention, person_id: int) -> None:
    _let_in(_begin(intervention, person_id, Action.UNSUSPEND))


@transaction.atomic
def unban(intervention: Intervention, person_id: int) -> None:
    _let_in(_begin(intervention, person_id, Action.UNBAN))


@transaction.atomic
def appoint(intervention: Intervention, person_id: int) -> None:
    _change(_begin(intervention, person_id, Action.APPOINT), is_staff=True)


@transaction.atomic
def dismiss(intervention: Intervention, person_id: int) -> None:
    _change(_begin(intervention, person_id, Action.DISMISS), is_staff=False)


def tables_shared(moderator: User, person: User) -> MatchQuerySet:
    """Not by a mere invitation, or anybody could keep a moderator off by sending one."""
    theirs = Match.objects.not_over().filter(seats__user=person, seats__invited=False)
    return theirs.filter(seats__user=moderator, seats__invited=False)


def check_not_a_rival(moderator: User, person: User) -> None:
    """Shutting out a rival is a way to win a match. The owner may, and their tables then say so."""
    for match in tables_shared(moderator, person):
        if not moderator.is_owner:
            raise Forbidden(
                "own_match", _("You are playing against them, so another moderator has to do this.")
            )
        change_even_if_stuck(match.pk, NoteOwnersRuling())


def _begin(intervention: Intervention, person_id: int, action: Action, **details: object) -> User:
    """Locks the person, checks the order, logs it and tells them."""
    moderator, person = intervention.moderator, User.objects.select_for_update(no_key=True).get(pk=person_id)
    check_may_act_on(moderator, person)
    if person == moderator:
        raise Forbidden("yourself", _("You cannot do this to yourself."))
    if action in (Action.APPOINT, Action.DISMISS) and not moderator.is_owner:
        raise Forbidden("owner_only", _("Only the site’s owner chooses the moderators."))
    if action not in open_to(moderator, person):
        raise Conflict("already_so", _("That is already so."))
    tell([person], log(intervention, action, person=person, match=None, **details))
    return person


def _change(person: User, **fields: object) -> None:
    User.objects.filter(pk=person.pk).update(**fields)


def _rename(intervention: Intervention, person: User, action: Action, typed: str) -> None:
    try:
        with User.objects.claiming(typed, person) as name:
            if person.is_guest:
                namesakes.check_distinct(name, namesakes.names_beside(person))
            person = _begin(intervention, person.pk, action, before=person.plain_name, after=name)
            _change(person, former_name=person.plain_name if action == Action.RENAME else "")
            person.take_name(name)
    except ValidationError as error:
        raise Invalid("wrong_name", " ".join(error.messages), "name") from error
    withdrawing.show_new_name(person.pk)
    for match_id in withdrawing.on_show(person.pk):
        fanout.nudge("chat", match_id=match_id)


def _shut_out(intervention: Intervention, person: User) -> None:
    check_not_a_rival(intervention.moderator, person)
    _change(person, is_active=False, barred_because=intervention.reason)
    transaction.on_commit(partial(fanout.end_streams_of, person.pk), robust=True)
    transaction.on_commit(partial(sessions.end_all, person.pk), robust=True)


def _let_in(person: User) -> None:
    _change(person, is_active=True, suspended_until=None, barred_because="")

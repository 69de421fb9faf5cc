"""The people who have a login card: who is here, a lost card, and leaving."""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from accounts import guests, limits
from accounts.login import sessions
from accounts.models import User
from accounts.refusals import NotFound
from accounts.sharing import codes
from games.live import fanout
from games.models import Pupil, SchoolClass
from games.models.classes import new_card_code
from games.models.moderation import Action
from games.moderation.interventions import Intervention, log
from games.moderation.people import check_not_a_rival
from games.players import withdrawing

NOTED_EVERY = timedelta(seconds=20)


def holder_of(typed: str, address: str) -> Pupil:
    with limits.WRONG_CARDS.if_it_fails(address):
        if pupil := Pupil.objects.with_cards().filter(code=codes.normalised(typed)).first():
            return pupil
        raise NotFound("unknown_card", _("No card has this code. Check it, or ask your teacher."))


def note_present(pupil: Pupil) -> None:
    now = timezone.now()
    if pupil.seen_at is None or abs(now - pupil.seen_at) > NOTED_EVERY:
        Pupil.objects.filter(pk=pupil.pk).update(seen_at=now)


@transaction.atomic
def reissue(intervention: Intervention, pupil: Pupil) -> None:
    """Whoever found the lost card is logged out, and so is the pupil."""
    check_not_a_rival(intervention.moderator, pupil.user)
    log(intervention, Action.REISSUE, person=pupil.user)
    Pupil.objects.filter(pk=pupil.pk).update(code=new_card_code(), seen_at=None)
    User.objects.filter(pk=pupil.user_id).update(guest_key=get_random_string(guests.KEY_LENGTH))
    pupil.user.browsers.all().delete()
    transaction.on_commit(partial(_log_out, pupil.user_id))


def remove(intervention: Intervention, pupil: Pupil) -> None:
    check_not_a_rival(intervention.moderator, pupil.user)
    log(intervention, Action.REMOVE_PUPIL, school_class=pupil.school_class.name)
    _erase(pupil)


def dissolve(intervention: Intervention, school_class: SchoolClass) -> None:
    for pupil in school_class.roll():
        check_not_a_rival(intervention.moderator, pupil.user)
    log(intervention, Action.DELETE_CLASS, school_class=school_class.name)
    for pupil in school_class.roll():
        _erase(pupil)
    school_class.delete()


def _erase(pupil: Pupil) -> None:
    withdrawing.erase(pupil.user_id)
    _log_out(pupil.user_id)


def _log_out(user_id: int) -> None:
    sessions.end_all(user_id)
    fanout.end_streams_of(user_id)

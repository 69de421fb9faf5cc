"""The people who have a login card: a lost card, a wrong name, and leaving."""

from functools import partial

from django.db import transaction
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from accounts import guests, limits, lookalikes
from accounts.login import sessions
from accounts.models import User
from accounts.refusals import Invalid, NotFound
from accounts.sharing import codes
from games.live import fanout
from games.models import Pupil, PushDevice
from games.models.classes import new_card_code
from games.models.moderation import Action
from games.moderation import people
from games.moderation.interventions import Intervention, log
from games.moderation.people import check_not_a_rival
from games.players import withdrawing


def holder_of(typed: str, address: str) -> Pupil:
    with limits.WRONG_CARDS.if_it_fails(address):
        if pupil := Pupil.objects.with_cards().filter(code=codes.normalised(typed)).first():
            return pupil
        raise NotFound(
            "unknown_card", _("No card has this code. Check it, or ask whoever gave you the card.")
        )


@transaction.atomic
def reissue(intervention: Intervention, pupil: Pupil) -> None:
    """Whoever found the lost card is logged out, and so is the pupil."""
    check_not_a_rival(intervention.moderator, pupil.user)
    log(intervention, Action.REISSUE, person=pupil.user)
    Pupil.objects.filter(pk=pupil.pk).update(code=new_card_code(), seen_at=None)
    User.objects.filter(pk=pupil.user_id).update(guest_key=get_random_string(guests.KEY_LENGTH))
    pupil.user.browsers.all().delete()
    transaction.on_commit(partial(_log_out, pupil.user_id))


def rename(intervention: Intervention, pupil: Pupil, name: str) -> None:
    group = pupil.school_class
    if lookalikes.has_namesake(name, (one.plain_name for one in group.members().exclude(pk=pupil.user_id))):
        if group.is_class:
            message = _("Another pupil has this name. Add an initial, as in Léa M.")
        else:
            message = _("Another member has this name. Add an initial, as in Léa M.")
        raise Invalid("wrong_name", message, "name")
    people.rename(intervention, pupil.user_id, name)


def remove(intervention: Intervention, pupil: Pupil) -> None:
    check_not_a_rival(intervention.moderator, pupil.user)
    log(intervention, Action.REMOVE_PUPIL, school_class=pupil.school_class.name)
    erase(pupil)


def erase(pupil: Pupil) -> None:
    withdrawing.erase(pupil.user_id)
    _log_out(pupil.user_id)


def _log_out(user_id: int) -> None:
    sessions.end_all(user_id)
    PushDevice.objects.filter(user=user_id).end()
    fanout.end_streams_of(user_id)

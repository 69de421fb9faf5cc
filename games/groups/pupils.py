"""Who is in a class, their login cards, and who is here."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from accounts import guests, limits, lookalikes, names
from accounts.login import sessions
from accounts.models import User
from accounts.refusals import Invalid, NotFound
from accounts.sharing import codes
from games.live import fanout
from games.models import Pupil, SchoolClass
from games.models.classes import new_card_code
from games.models.moderation import Action
from games.moderation.interventions import Intervention, log
from games.moderation.people import check_not_a_rival, tables_shared
from games.players import withdrawing

MOST_PUPILS = 100
NOTED_EVERY = timedelta(seconds=20)


def problems_with(typed: Sequence[str], taken: Sequence[str]) -> list[str]:
    """Says what is wrong with each name. An empty one is left out, which is no problem."""
    seen, problems = {lookalikes.skeleton(name) for name in taken}, []
    for name in typed:
        problem = ""
        try:
            if name.strip():
                if (key := lookalikes.skeleton(names.guest_name(name))) in seen:
                    problem = _("Another pupil has this name. Add an initial, as in Léa M.")
                seen.add(key)
        except ValidationError as error:
            problem = " ".join(error.messages)
        problems.append(problem)
    return problems


@transaction.atomic
def enrol(school_class: SchoolClass, typed: Sequence[str]) -> None:
    school_class.save()
    taken, new = [str(pupil) for pupil in school_class.roll()], [name for name in typed if name.strip()]
    if any(problems_with(new, taken)):
        raise Invalid("wrong_names", _("Some names need a change. They are marked below."))
    if not new:
        raise Invalid("no_names", _("There is no name here."))
    if len(taken) + len(new) > MOST_PUPILS:
        raise too_many_pupils()
    Pupil.objects.bulk_create(Pupil(school_class=school_class, user=guests.make_guest(name)) for name in new)


def enrolled_since(since: datetime, class_name: str, typed: Sequence[str]) -> SchoolClass | None:
    """The class that has gained just these pupils since then, as the first of two clicks leaves it."""
    newcomers = Pupil.objects.filter(school_class__name=class_name, user__date_joined__gte=since)
    found = list(newcomers.select_related("user", "school_class"))
    wanted = sorted(lookalikes.skeleton(name) for name in typed if name.strip())
    is_same = found and sorted(lookalikes.skeleton(str(pupil)) for pupil in found) == wanted
    return found[0].school_class if is_same else None


def too_many_pupils() -> Invalid:
    return Invalid("too_many_pupils", _("A class has at most %(most)d pupils.") % {"most": MOST_PUPILS})


def holder_of(typed: str, address: str) -> Pupil:
    with limits.WRONG_CARDS.if_it_fails(address):
        if pupil := Pupil.objects.with_cards().filter(code=codes.normalised(typed)).first():
            return pupil
        raise NotFound("unknown_card", _("No card has this code. Check it, or ask your teacher."))


def note_present(pupil: Pupil) -> None:
    now = timezone.now()
    if pupil.seen_at is None or abs(now - pupil.seen_at) > NOTED_EVERY:
        Pupil.objects.filter(pk=pupil.pk).update(seen_at=now)


def may_see_card(moderator: User, pupil: Pupil) -> bool:
    """With a rival's card, a moderator could log in and look at that hand."""
    return moderator.is_owner or not tables_shared(moderator, pupil.user).exists()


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

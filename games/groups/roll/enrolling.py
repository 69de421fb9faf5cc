"""Giving a login card to each name of a list."""

from collections.abc import Sequence
from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import guests
from accounts.names import guest_name
from accounts.refusals import Invalid
from games.groups.roll.names import plain
from games.models import Group, Pupil

MOST_PUPILS = 100


def names_in(group: Group) -> list[str]:
    """Those of its accounts count too, since they all meet in one list of standings."""
    return [member.plain_name for member in group.members()] if group.pk else []


def problems_with(typed: Sequence[str], group: Group) -> list[str]:
    """Says what is wrong with each name. An empty one is left out, which is no problem."""
    seen, problems = set(map(plain, names_in(group))), []
    for name in typed:
        problem = ""
        try:
            if name.strip():
                if (key := plain(guest_name(name))) in seen:
                    problem = _name_is_taken(group)
                seen.add(key)
        except ValidationError as error:
            problem = " ".join(error.messages)
        problems.append(problem)
    return problems


def _name_is_taken(group: Group) -> str:
    if group.kind == Group.Kind.CLUB:
        return _("Another member has this name. Add an initial, as in Léa M.")
    return _("Another pupil has this name. Add an initial, as in Léa M.")


@transaction.atomic
def enrol(group: Group, typed: Sequence[str]) -> None:
    if group.pk:
        # The lock makes a second organiser wait, and see the names that the first adds.
        Group.objects.select_for_update().get(pk=group.pk)
    new = [name for name in typed if name.strip()]
    if any(problems_with(new, group)):
        raise Invalid("wrong_names", _("Some names need a change. They are marked below."))
    if not new:
        raise Invalid("no_names", _("There is no name here."))
    if (group.roll().count() if group.pk else 0) + len(new) > MOST_PUPILS:
        raise too_many(group)
    group.save(update_fields=["name"] if group.pk else None)
    Pupil.objects.bulk_create(Pupil(school_class=group, user=guests.make_guest(name)) for name in new)


def enrolled_since(since: datetime, group_name: str, typed: Sequence[str]) -> Group | None:
    """The group that has gained just these people since then, as the first of two clicks leaves it."""
    newcomers = Pupil.objects.filter(school_class__name=group_name, user__date_joined__gte=since)
    found = list(newcomers.select_related("user", "school_class"))
    wanted = sorted(plain(name) for name in typed if name.strip())
    is_same = found and sorted(plain(str(pupil)) for pupil in found) == wanted
    return found[0].school_class if is_same else None


def too_many(group: Group) -> Invalid:
    if group.kind == Group.Kind.CLUB:
        message = _("A club has at most %(most)d login cards.")
    else:
        message = _("A class has at most %(most)d pupils.")
    return Invalid("too_many_pupils", message % {"most": MOST_PUPILS})

"""Giving a login card to each name of a list."""

from collections.abc import Sequence
from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import guests, lookalikes, names
from accounts.refusals import Invalid
from games.models import Group, Pupil

MOST_PUPILS = 100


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
def enrol(school_class: Group, typed: Sequence[str]) -> None:
    school_class.save()
    taken, new = [str(pupil) for pupil in school_class.roll()], [name for name in typed if name.strip()]
    if any(problems_with(new, taken)):
        raise Invalid("wrong_names", _("Some names need a change. They are marked below."))
    if not new:
        raise Invalid("no_names", _("There is no name here."))
    if len(taken) + len(new) > MOST_PUPILS:
        raise too_many_pupils()
    Pupil.objects.bulk_create(Pupil(school_class=school_class, user=guests.make_guest(name)) for name in new)


def enrolled_since(since: datetime, class_name: str, typed: Sequence[str]) -> Group | None:
    """The class that has gained just these pupils since then, as the first of two clicks leaves it."""
    newcomers = Pupil.objects.filter(school_class__name=class_name, user__date_joined__gte=since)
    found = list(newcomers.select_related("user", "school_class"))
    wanted = sorted(lookalikes.skeleton(name) for name in typed if name.strip())
    is_same = found and sorted(lookalikes.skeleton(str(pupil)) for pupil in found) == wanted
    return found[0].school_class if is_same else None


def too_many_pupils() -> Invalid:
    return Invalid("too_many_pupils", _("A class has at most %(most)d pupils.") % {"most": MOST_PUPILS})

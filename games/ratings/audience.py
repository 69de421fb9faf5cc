"""Whom, and which of their matches, a viewer may see. Every profile and leaderboard starts here."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts import lookalikes
from accounts.models import User
from accounts.refusals import NotFound
from games.models import Block, Seat


def people_for(viewer: User) -> QuerySet[User]:
    accounts = User.objects.filter(is_active=True, is_guest=False)
    willing = accounts.filter(Q(private_profile=False) | Q(pk=viewer.pk))
    return willing.exclude(pk__in=Block.objects.apart_from(viewer.pk))


def person_for(viewer: User, name: str) -> User:
    if name.isprintable() and (
        person := people_for(viewer).filter(skeleton=lookalikes.skeleton(name)).first()
    ):
        return person
    # One answer for every reason, so that it tells nobody of a block or a ban.
    raise NotFound("not_found", _("There is no such player, or their profile is private."))


def results_for(viewer: User, person: User) -> QuerySet[Seat]:
    """The person's seats in finished matches: those that the viewer played in, and some public ones."""
    seats = Seat.objects.filter(user=person, rank__isnull=False)
    if viewer == person:
        return seats
    beside = Seat.objects.filter(match=OuterRef("match"))
    # Guests and companions, who are often children, have no setting to keep them off a profile.
    unwilling = beside.filter(bot="").exclude(Exists(people_for(viewer).filter(pk=OuterRef("user"))))
    return seats.filter(Exists(beside.filter(user=viewer)) | Q(~Exists(unwilling), match__public=True))

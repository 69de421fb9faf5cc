"""The people whom somebody meets at a table, and so may report or block."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import NotFound
from games.chat import conversation
from games.models import Seat
from games.models.sight import Sight


def people_at(sight: Sight, reader: User, mode: str) -> QuerySet[User]:
    """The others who have a seat there, or who have spoken."""
    seated = Seat.objects.filter(match=sight.id).values("user")
    spoke = conversation.lines_for(sight, reader, mode).values("author")
    return User.objects.filter(Q(pk__in=seated) | Q(pk__in=spoke)).exclude(pk=reader.pk).order_by("skeleton")


def person_at(sight: Sight, reader: User, mode: str, person_id: int) -> User:
    if person := people_at(sight, reader, mode).filter(pk=person_id).first():
        return person
    raise NotFound("not_here", _("That is not one of the other people at this table."))

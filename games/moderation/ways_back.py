"""The links that let somebody back in: to a new password, or to all that is a guest's.

Whoever holds one can be that person and see their cards. So only the owner makes them, since no other
moderator may see a hidden card, and the owner already can in a backup.
"""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.login import links
from accounts.models import User
from accounts.refusals import Conflict, Forbidden
from games.models.moderation import Action
from games.moderation.interventions import Intervention, log, tell
from games.moderation.people import check_not_a_rival

DOUBLE_CLICK = timedelta(seconds=30)


def open_to(moderator: User, person: User) -> list[Action]:
    """The owner gets no link of their own, or anybody at their unlocked desk could take the site."""
    if not moderator.is_owner or person == moderator or not person.is_active:
        return []
    return [Action.GUEST_LINK if person.is_guest else Action.RESET_LINK]


@transaction.atomic
def allow(action: Action, intervention: Intervention, person_id: int) -> None:
    """Checks the order, logs it and tells the person. The link itself is stored nowhere."""
    owner, person = intervention.moderator, User.objects.select_for_update(no_key=True).get(pk=person_id)
    if not owner.is_owner:
        raise Forbidden("owner_only", _("Only the site’s owner can make a link that lets somebody back in."))
    if person == owner:
        raise Forbidden("yourself", _("You cannot do this to yourself."))
    if action not in open_to(owner, person):
        raise Conflict("no_way_back", _("This link would not let them in. Go back to their page."))
    # The second half of a double click is the one that the browser shows, so it gets the link too.
    lately = person.history.filter(action=action, done_at__gt=timezone.now() - DOUBLE_CLICK)
    if intervention.ticket and lately.filter(ticket=intervention.ticket).exists():
        return
    check_not_a_rival(owner, person)
    tell([person], log(intervention, action, person=person))


def link_for(person: User) -> str:
    return links.way_back_link(person) if person.is_guest else links.reset_link(person)

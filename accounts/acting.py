"""Orders what a person does with their ban or their deletion, which lock the same row.

People are locked before any match, and in the order of their ids, so that nothing deadlocks.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Forbidden


def hold(user_ids: Iterable[int]) -> set[int]:
    """Gives those who are not shut out or deleted. They stay so until the caller's transaction ends."""
    people = User.objects.select_for_update(no_key=True).filter(pk__in=list(user_ids)).order_by("pk")
    return {pk for pk, is_active in people.values_list("pk", "is_active") if is_active}


@contextmanager
def acting(user_id: int, *involved: int) -> Iterator[set[int]]:
    """A transaction in which the user acts. It refuses one who has just been shut out or deleted."""
    with transaction.atomic():
        held = hold([user_id, *involved])
        if user_id not in held:
            raise Forbidden("account_closed", _("Your account has just been closed, so this was not done."))
        yield held

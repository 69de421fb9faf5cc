"""The ways to a seat for which the engine needs facts from the database."""

from accounts import limits
from accounts.acting import acting
from accounts.models import User
from games.engine.commands.hosting import Invite
from games.engine.commands.joining import AddCompanion, Join
from games.models.match_state import person_of
from games.models.snapshot import Snapshot
from games.play.change import change
from games.play.reading import admitted
from games.tables.terms import checked_companion


def join(match_id: str, user_id: int, invite: str | None, *, by_program: bool = False) -> Snapshot:
    with acting(user_id):
        return change(match_id, Join(person_of(user_id), invite, by_program))


def invite(match_id: str, user_id: int, name: str) -> Snapshot:
    limits.INVITATIONS.spend(user_id)
    invited = [named.pk] if (named := User.objects.named(name)) else []
    with acting(user_id, *invited) as held:
        return change(match_id, Invite(user_id, next(map(person_of, held.intersection(invited)), None)))


def add_companion(match_id: str, user_id: int, typed: str) -> Snapshot:
    name = checked_companion(admitted(match_id, user_id).rules, typed)
    return change(match_id, AddCompanion(user_id, name))

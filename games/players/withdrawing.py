"""Taking somebody out of all their matches, so that the others can go on."""

from django.db import transaction
from django.db.models import Q

from accounts.acting import hold
from accounts.models import User
from games.engine.commands.upkeep import CallOff, ForgetDeclining, Refresh, Withdraw
from games.engine.values.events import Forfeit
from games.models import LogEntry, Match, Report, Seat, Status
from games.models.moderation import Action
from games.play.stuck import change_even_if_stuck
from games.rules.game import Actor

PAST_MATCHES_REFRESHED = 50


def withdraw(user_id: int, reason: Forfeit = "left", by: Actor = Actor.PLAYER) -> None:
    for match_id in Match.objects.of(user_id).not_over().values_list("pk", flat=True):
        if not change_even_if_stuck(match_id, Withdraw(user_id, reason, by)):
            # The match can go on neither with them nor without them.
            change_even_if_stuck(match_id, CallOff())


def leave_open_tables(user_id: int) -> None:
    for match_id in Match.objects.of(user_id).filter(status=Status.OPEN).values_list("pk", flat=True):
        change_even_if_stuck(match_id, Withdraw(user_id))


def erase(user_id: int) -> None:
    """Deletes the user. Their seats stay, with nobody's name on them."""
    withdraw(user_id)
    with transaction.atomic():
        hold([user_id])
        # They may have been seated meanwhile. The first pass did most of the work, a match at a time.
        withdraw(user_id)
        _lock_for_deletion(user_id)
        shown = on_show(user_id)
        Seat.objects.filter(user=user_id).update(note="", pencil_marks=None)
        Seat.objects.filter(companion_of=user_id).update(companion_name="")
        renamings = LogEntry.objects.filter(person=user_id, action__in=(Action.RENAME, Action.UNRENAME))
        renamings.update(details={})
        # A report with a match and no person would pass for a report of the match.
        Report.objects.filter(person=user_id).update(match=None)
        # An open report keeps its words until it is closed.
        Report.objects.filter(reporter=user_id, closed_at__isnull=False).update(reason="")
        User.objects.filter(pk=user_id).delete()
    for match_id in shown:
        change_even_if_stuck(match_id, Refresh())
    _forget_declining(user_id)


def _forget_declining(user_id: int) -> None:
    """An open table keeps the names of those who declined it, but none that is no longer somebody's."""
    tables = Match.objects.filter(status=Status.OPEN, progress__has_key="declined")
    for match_id, declined in tables.values_list("pk", "progress__declined"):
        if any(one["user"] == user_id for one in declined):
            change_even_if_stuck(match_id, ForgetDeclining(user_id))


def _lock_for_deletion(user_id: int) -> None:
    """No row can come to name the user any more. Their matches go first, since a move may be adding one."""
    seated = Seat.objects.filter(user=user_id).values("match")
    theirs = Match.objects.filter(Q(host=user_id) | Q(pk__in=seated)).order_by("pk")
    list(theirs.select_for_update(no_key=True).values_list("pk"))
    list(User.objects.select_for_update().filter(pk=user_id).values_list("pk"))


def on_show(user_id: int) -> list[str]:
    """Their matches that somebody may well have open. Any other is right when it is next loaded."""
    matches = Match.objects.of(user_id).order_by("-touched_at")
    past = matches.over().values_list("pk", flat=True)[:PAST_MATCHES_REFRESHED]
    return [*matches.not_over().values_list("pk", flat=True), *past]


def show_new_name(user_id: int) -> None:
    _forget_declining(user_id)
    for match_id in on_show(user_id):
        change_even_if_stuck(match_id, Refresh())

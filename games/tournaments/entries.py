"""Joining a tournament, checking in and leaving. Each counts from the next round that begins."""

from collections.abc import Collection
from hmac import compare_digest

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts import lookalikes
from accounts.acting import acting, hold
from accounts.isolation import isolated
from accounts.models import User
from accounts.refusals import Conflict, Forbidden
from games.models import Entry, Tournament
from games.tournaments import finding

MOST_PLAYERS = 200

State = Entry.State


def join(
    tournament_id: str, user: User, invite: str | None = None, *, by_program: bool = False
) -> Tournament:
    """Whoever can already see the tournament needs no invitation. Joining is also checking in."""
    with acting(user.pk):
        tournament = finding.lock(tournament_id)
        _check_admitted(tournament, user, invite)
        state = tournament.entries.filter(user=user).values_list("state", flat=True).first()
        if state == State.IN:
            raise Conflict("already_in", _("You are already in this tournament."))
        if state == State.REMOVED:
            raise Forbidden("removed", _("The organiser took you out, and only they can let you back in."))
        _enter(tournament, user, by_program)
    return tournament


def _check_admitted(tournament: Tournament, user: User, invite: str | None) -> None:
    is_invited = compare_digest((invite or "").strip().encode(), tournament.invite.encode())
    if tournament.is_lesson or not (is_invited if invite else tournament.is_shown_to(user)):
        raise finding.not_found()
    if tournament.group and not tournament.group.is_shown_to(user):
        message = _("This tournament is for the members of a group. Ask its organiser for the group’s link.")
        raise Forbidden("not_a_member", message)


def check_takes_players(tournament: Tournament) -> None:
    finding.check_not_over(tournament)
    if tournament.rounds.filter(number=tournament.planned_rounds, begun_at__isnull=False).exists():
        raise Conflict("last_round", _("The last round has begun, so nobody else can join."))


def _enter(tournament: Tournament, user: User, by_program: bool = False) -> None:
    check_takes_players(tournament)
    if tournament.rated and user.is_guest:
        message = _("This tournament is rated, so %(name)s needs an account to play.")
        raise Forbidden("guest", message % {"name": isolated(user.plain_name)})
    # Somebody who played a round is in the standings, even if they have left.
    counted = Q(state__in=(State.IN, State.AWAITED), user__isnull=False) | Q(places__isnull=False)
    others = list(tournament.entries.filter(counted).exclude(user=user).distinct().select_related("user"))
    if len(others) >= MOST_PLAYERS:
        raise Conflict("full", _("A tournament has at most %(most)d players.") % {"most": MOST_PLAYERS})
    guests = (other.user.plain_name for other in others if other.user and other.user.is_guest)
    if user.is_guest and lookalikes.has_namesake(user.plain_name, guests):
        message = _(
            "Another guest in this tournament is called %(name)s. Add a letter, or choose another name."
        )
        raise Conflict("name_taken", message % {"name": isolated(user.plain_name)})
    tournament.entries.update_or_create(user=user, defaults={"state": State.IN, "by_program": by_program})


def withdraw(tournament_id: str, user: User) -> Tournament:
    """A match that is under way goes on, and its player can resign it there."""
    with acting(user.pk):
        finding.check_not_over(tournament := finding.lock(tournament_id))
        entry = tournament.entries.filter(user=user, state__in=(State.IN, State.AWAITED))
        if tournament.is_lesson or not entry.update(state=State.WITHDRAWN):
            raise Conflict("not_in", _("You are not in this tournament."))
    return tournament


@transaction.atomic
def ask_check_in(tournament_id: str) -> None:
    """From now on, only those who say that they are here get paired."""
    finding.check_not_over(tournament := finding.lock(tournament_id))
    if not tournament.asks_check_in:
        tournament.entries.filter(state=State.IN, by_program=False).update(state=State.AWAITED)
        tournament.asks_check_in = True
        tournament.save(update_fields=["asks_check_in"])


def candidates(tournament: Tournament) -> list[User]:
    """Those whom the organiser can put in or take out: the group's members, and whoever once joined."""
    people = Q(pk__in=tournament.entries.values("user"))
    if tournament.group:
        people |= Q(pk__in=tournament.group.members())
    return sorted(User.objects.filter(people, is_active=True), key=lambda user: user.skeleton or user.name)


@transaction.atomic
def put_in_and_take_out(tournament: Tournament, coming: Collection[int], going: Collection[int]) -> None:
    chosen = [user for user in candidates(tournament) if user.pk in coming]
    held = hold(user.pk for user in chosen)
    finding.check_not_over(tournament := finding.lock(tournament.pk))
    tournament.entries.filter(user__in=going).update(state=State.REMOVED)
    for user in chosen:
        if user.pk in held and not tournament.entries.filter(user=user, state=State.IN).exists():
            _enter(tournament, user)

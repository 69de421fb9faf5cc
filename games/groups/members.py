"""Accounts in a group: joining, leaving, and who organises."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.acting import acting
from accounts.models import User
from accounts.refusals import Conflict, Forbidden, Invalid
from games.groups import pupils
from games.models import Entry, Group, Membership, Tournament
from games.models.match import new_invite
from games.models.moderation import Action
from games.moderation.interventions import Intervention, log
from games.moderation.people import check_not_a_rival

MOST_ACCOUNTS = 300


def join(group: Group, user: User) -> Membership:
    """Joining again changes nothing."""
    if user.is_guest:
        raise Forbidden("guest", _("Only somebody with an account can join by this link."))
    with transaction.atomic():
        Group.objects.select_for_update(no_key=True).get(pk=group.pk)
        if group.memberships.exclude(user=user).count() >= MOST_ACCOUNTS:
            message = _("This group is full: it takes %(most)d accounts.") % {"most": MOST_ACCOUNTS}
            raise Conflict("group_full", message)
        with acting(user.pk):
            return group.memberships.get_or_create(user=user)[0]


@transaction.atomic
def leave(member: Membership) -> None:
    """Their results stay, and they are paired in no further round."""
    member.delete()
    going_on = member.group.tournaments.not_over()
    entries = Entry.objects.filter(tournament__in=going_on, user=member.user_id)
    # Leaving and joining again must not undo an organiser's removal.
    entries.exclude(state=Entry.State.REMOVED).update(state=Entry.State.WITHDRAWN)


def renew_link(group: Group) -> None:
    Group.objects.filter(pk=group.pk).update(invite=new_invite())


def close_link(group: Group) -> None:
    Group.objects.filter(pk=group.pk).update(invite="")


@transaction.atomic
def remove(intervention: Intervention, member: Membership, new_link: bool) -> None:
    if member.organises and not intervention.moderator.is_staff:
        raise Forbidden("organiser", _("Only a moderator can remove an organiser."))
    log(intervention, Action.REMOVE_MEMBER, person=member.user, school_class=member.group.name)
    leave(member)
    if new_link and member.group.invite:
        renew_link(member.group)


@transaction.atomic
def name_organiser(intervention: Intervention, group: Group, account: User) -> None:
    member = join(group, account)
    if member.organises:
        raise Invalid("already_so", _("That is already so."))
    log(intervention, Action.NAME_ORGANISER, person=account, school_class=group.name)
    group.memberships.filter(pk=member.pk).update(organises=True)


@transaction.atomic
def dismiss_organiser(intervention: Intervention, member: Membership) -> None:
    """They stay in the group."""
    log(intervention, Action.DISMISS_ORGANISER, person=member.user, school_class=member.group.name)
    Membership.objects.filter(pk=member.pk).update(organises=False)


def dissolve(intervention: Intervention, group: Group) -> None:
    """Accounts and matches stay. The cards go, and so do the tournaments."""
    playing = group.tournaments.filter(status=Tournament.Status.PLAYING)
    if playing.exclude(format=Tournament.Format.LESSON).exists():
        raise Conflict("tournament_playing", _("One of its tournaments is being played. End that first."))
    for pupil in group.roll():
        check_not_a_rival(intervention.moderator, pupil.user)
    log(intervention, Action.DELETE_CLASS, school_class=group.name)
    for pupil in group.roll():
        pupils.erase(pupil)
    group.delete()

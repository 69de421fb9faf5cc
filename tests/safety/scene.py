"""A small site with one of everything, and a browser for each kind of person."""

import re
from copy import deepcopy

from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from accounts.guests import make_guest
from accounts.models import Token, User
from games.chat import conversation
from games.engine.commands.joining import SayReady
from games.engine.values.progress import NoClock
from games.groups.lessons import dealing
from games.models import Group, Mailbox, Pupil, Report
from games.moderation import people
from games.moderation.interventions import Intervention
from games.play.change import change
from games.tables.terms import Terms
from tests.conftest import account
from tests.guests.links import reissued_link
from tests.matches import Table
from tests.tournaments.showing.boards import Board


def routes(patterns=None, namespace="", above=()):
    """Each URL's name, with the names of its parts. One that has no name goes by its pattern."""
    for route in get_resolver().url_patterns if patterns is None else patterns:
        parts = (*above, *route.pattern.regex.groupindex)
        if isinstance(route, URLResolver):
            inner = f"{namespace}{route.namespace}:" if route.namespace else namespace
            yield from routes(route.url_patterns, inner, parts)
        else:
            yield namespace + (route.name or str(route.pattern)), parts


class Caller:
    """A browser, which also sends the API token of an account."""

    def __init__(self, user=None, opening=None):
        token = Token.objects.issue(user, "test") if user and not user.is_guest else ""
        self._client = Client(headers={"Authorization": f"Bearer {token}"})
        if user:
            self._client.force_login(user)
        if opening:
            assert self._client.post(opening).status_code == 302
        self._cookies = self._client.cookies

    def browser(self):
        """With the cookies that it started with, since an answer may have logged it out."""
        self._client.cookies = deepcopy(self._cookies)
        return self._client


def _deal_classmates(group, teacher, invite):
    Group.objects.filter(pk=group.pk).update(invite=invite)
    classmates = [group.pupils.create(user=make_guest(name)).user for name in ("Ali", "Bo")]
    dealing.deal(group, teacher, [user.pk for user in classmates], Terms("coloretto", 2, clock=NoClock()))
    match_id = classmates[0].seats.get().match_id
    for user in classmates:
        change(match_id, SayReady(user.pk))
    return match_id


class Scene:
    def __init__(self, player, outsider, words="A private word"):
        """`words` are said in the chat, and given as every reason."""
        self.player, self.guest, self.offender = player, make_guest("Mamie"), account("troll")
        self.moderator = User.objects.create_user("mona", is_staff=True)
        self.owner = User.objects.create_superuser("olga")
        self.table = Table("coloretto", player, self.guest, self.offender, pace="correspondence")
        self.line = conversation.say(self.table.id, self.offender.pk, text=words)
        self.report = Report.objects.create(
            reporter=player, person=self.offender, match_id=self.table.id, line=self.line, reason=words
        )
        users = {"outsider": outsider, "player": player, "guest": self.guest, "banned": self.offender}
        users |= {"moderator": self.moderator, "owner": self.owner}
        self.callers = {"visitor": Caller()} | {who: Caller(user) for who, user in users.items()}
        self.callers["borrower"] = Caller(opening=reissued_link(self.table, self.guest))
        people.ban(Intervention(self.moderator, words), self.offender.pk)
        self.pupil = Pupil.objects.create(user=self.guest, school_class=Group.objects.create(name="CE2"))
        self.waiting_room = Table("sticks", outsider, free=3)
        self.dealt = _deal_classmates(self.pupil.school_class, self.moderator, self.waiting_room.invite)
        board = Board(player, player, self.guest, name=words[:60], invite=self.waiting_room.invite)
        self.tournament = board.tournament
        Mailbox.objects.create(digest="0", key=player.unsubscribe_key)

    def url(self, name, parts, **given):
        """A new kind of part in a URL needs its sample here, or in its row."""
        keys = {
            "games_match": self.table.id,
            "accounts_user": self.offender.pk,
            "games_report": self.report.pk,
            "games_schoolclass": self.pupil.school_class_id,
            "class": self.pupil.school_class_id,
        }
        samples = {
            "match_id": self.table.id,
            "game": "sticks",
            "tournament_id": self.tournament.pk,
            "group_id": self.pupil.school_class_id,
            "table_id": self.dealt,
            "invite": self.waiting_room.invite,
            "person_id": self.offender.pk,
            "line_id": self.line.pk,
            "code": self.pupil.code,
            "puzzle_name": "easy-1",
            "uidb36": "0",
            "key": keys.get(re.sub("^admin:|_[a-z]+$", "", name), self.player.unsubscribe_key),
        } | given
        return reverse(name, kwargs={part: samples[part] for part in parts})

"""Matches played in the test's own process, in time that the test controls."""

from contextlib import contextmanager
from datetime import timedelta

import msgspec
import pytest
from django.utils import timezone

from accounts.refusals import Refusal
from games import tasks
from games.engine.commands.playing import ComeBack, Resign
from games.engine.values.progress import Wish
from games.models import Heartbeat, Match, Notice
from games.notices.push import dispatch
from games.play import timers
from games.play.change import change
from games.play.reading import look
from games.tables import moves, opening, seating
from games.tables.terms import Terms
from tests.specimens import specimen_of

PASSWORD = "a long enough password"


class Time:
    def __init__(self, traveller):
        self.traveller = traveller

    def jump(self, **delta):
        """With no timer ringing."""
        self.traveller.shift(timedelta(**delta))

    def passes(self, **delta):
        """With each timer ringing and each notice going on time, as under Celery."""
        end = timezone.now() + timedelta(**delta)
        while dues := [*_first_due(Match, end), *_first_due(Notice, end)]:
            # One microsecond on, since the clock's float may fall a hair short.
            self.traveller.move_to(max(min(dues), timezone.now()) + timedelta(microseconds=1))
            self._keep_site_up()
            timers.sweep()
            tasks.send_mail()
            for recipient in dispatch.due():
                dispatch.send_to(recipient)
        self.traveller.move_to(max(end, timezone.now()))
        self._keep_site_up()

    def _keep_site_up(self):
        Heartbeat.objects.filter(part=Heartbeat.WEB).update(at=timezone.now())


def _first_due(model, until):
    return model.objects.filter(due_at__lte=until).order_by("due_at").values_list("due_at", flat=True)[:1]


class Table:
    def __init__(
        self,
        game,
        host,
        *guests,
        bots=0,
        free=0,
        seed=bytes(32),
        starter=0,
        ask_ready=False,
        level="easy",
        **terms,
    ):
        """The seed is fixed, unless only bots join the host: such a table starts as it opens."""
        self.people = [host, *guests]
        seats = len(self.people) + bots + free + len(terms.get("companions", ()))
        opened = opening.open_table(
            host.pk, Terms(game, seats, [level] * bots, starter=starter, **terms), ask_ready=ask_ready
        )
        self.id, self.invite = opened.id, opened.invite
        Match.objects.filter(pk=self.id, status="open").update(seed=seed.hex())
        for guest in guests:
            self.join(guest)

    @property
    def match(self):
        return Match.objects.get(pk=self.id)

    @property
    def url(self):
        return f"/tables/{self.id}/"

    def join(self, user):
        seating.join(self.id, user.pk, self.invite)

    def seen(self, by=None):
        return look(self.id, (by or self.people[0]).pk)

    def move(self, user, move=None, version=None):
        """The first legal move, unless one is given."""
        sight = self.seen(user)
        move = msgspec.to_builtins(sight.legal_moves[0]) if move is None else move
        moves.make_move(self.id, user.pk, move, sight.version if version is None else version)
        return self.seen(user)

    def play_turn(self, user):
        while self.seen(user).legal_moves:
            self.move(user)

    def finish(self, time):
        while not self.seen().is_over:
            for user in self.people:
                while (sight := self.seen(user)).legal_moves:
                    self.move(user, _sensible_move(sight))
            time.passes(seconds=1)

    def resign(self, user):
        change(self.id, Resign(user.pk))

    def come_back(self, user):
        change(self.id, ComeBack(user.pk))

    def agree(self, wish, *users):
        for user in users or self.people:
            moves.propose(self.id, user.pk, Wish(wish))

    def events(self, kind):
        stored = self.match.moves.values_list("events", flat=True)
        return [event for events in stored for event in events if event["type"] == kind]


def _sensible_move(sight):
    return specimen_of(sight.rules.key).sensible_move(*msgspec.to_builtins((sight.view, sight.legal_moves)))


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code == code
    assert caught.value.message.endswith(".")


def seconds_left(table):
    return round((table.seen().deadline - timezone.now()).total_seconds())

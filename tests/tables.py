"""Matches played in the test's own process, in time that the test controls."""

from contextlib import contextmanager
from datetime import timedelta

import msgspec
import pytest
from django.utils import timezone

from games.models import Match
from games.play import moves, seating, sweep, tables
from games.play.looking import look
from games.play.refusals import Refusal
from games.play.terms import Terms

PASSWORD = "a long enough password"


class Time:
    def __init__(self, traveller):
        self.traveller = traveller

    def jump(self, **delta):
        """With no timer ringing."""
        self.traveller.shift(timedelta(**delta))

    def passes(self, **delta):
        """With each timer ringing on time, as under Celery."""
        end = timezone.now() + timedelta(**delta)
        while match := Match.objects.filter(due_at__lte=end).order_by("due_at").first():
            # One microsecond on, since the clock's float may fall a hair short.
            self.traveller.move_to(max(match.due_at, timezone.now()) + timedelta(microseconds=1))
            sweep.wake(match.id)
        self.traveller.move_to(max(end, timezone.now()))


class Table:
    def __init__(self, game, host, *guests, bots=0, free=0, seed=bytes(32), starter=0, **terms):
        """The seed is fixed, unless only bots join the host: such a table starts as it opens."""
        self.people = [host, *guests]
        seats = len(self.people) + bots + free
        opened = tables.open_table(host.pk, Terms(game, seats, ["easy"] * bots, starter=starter, **terms))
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
                self.play_turn(user)
            time.passes(seconds=1)

    def resign(self, user):
        moves.resign(self.id, user.pk)

    def come_back(self, user):
        moves.come_back(self.id, user.pk)

    def events(self, kind):
        stored = self.match.moves.values_list("events", flat=True)
        return [event for events in stored for event in events if event["type"] == kind]


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code == code
    assert caught.value.message.endswith(".")

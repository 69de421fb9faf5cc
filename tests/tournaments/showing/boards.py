"""Tournaments whose tables and results the test chooses."""

from django.utils import timezone
from django.utils.html import strip_tags

from games.models import Entry, Place, Tournament
from tests.matches import Table


class Board:
    def __init__(self, organiser, *players, **fields):
        fields = {"name": "Spring cup", "format": "swiss", "games": ["kakuzu"], "planned_rounds": 4} | fields
        self.tournament = Tournament.objects.create(organiser=organiser, **fields)
        self.entries = {user: Entry.objects.create(tournament=self.tournament, user=user) for user in players}
        self.url = f"/tournaments/{self.tournament.pk}/"

    def round(self, *seating, byes=(), game="kakuzu", ends_at=None, **terms):
        """Begins the next round, and gives its tables."""
        number = self.tournament.rounds.count() + 1
        round = self.tournament.rounds.create(
            number=number, game=game, begun_at=timezone.now(), ends_at=ends_at
        )
        tables = [Table(game, *people, **terms) for people in seating]
        for number, table in enumerate(tables, start=1):
            for position, user in enumerate(table.people):
                round.places.create(
                    entry=self.entries[user], table=number, position=position, match_id=table.id
                )
        for user in byes:
            round.places.create(entry=self.entries[user])
        self.set(status="playing")
        return tables

    def played(self, *seating, **terms):
        """A whole round, in which all but the first at each table resign, and so score nothing."""
        tables = self.round(*seating, **terms)
        for table in tables:
            for loser in reversed(table.people[1:]):
                table.resign(loser)
        self.tournament.rounds.update(ended_at=timezone.now())
        return tables

    def draft(self, *people, game):
        round = self.tournament.rounds.create(number=self.tournament.rounds.count() + 1, game=game)
        for position, user in enumerate(people):
            Place.objects.create(round=round, entry=self.entries[user], table=1, position=position)

    def set(self, **fields):
        Tournament.objects.filter(pk=self.tournament.pk).update(**fields)
        self.tournament.refresh_from_db()


def said_by(page):
    return " ".join(strip_tags(page.text).split())

"""A tournament in the test's own process, run as its organiser and Celery would run it."""

from accounts.models import User
from games.engine.commands.playing import Resign
from games.models import Tournament
from games.play.change import change
from games.tournaments import entries, opening, rounds, running
from games.tournaments.results import results_of


def crowd(count):
    """They have no password, whose hash is slow."""
    return [User.objects.create_user(f"player{number}") for number in range(2, count + 2)]


class Cup:
    def __init__(self, organiser, *players, by_program=True, **fields):
        usual = {"name": "Spring cup", "format": "swiss", "games": ["kakuzu"], "table_size": 2}
        terms = Tournament(**usual | {"planned_rounds": 3, "seed": bytes(32).hex()} | fields)
        self.id, self.invite = opening.open_tournament(organiser, terms).pk, terms.invite
        self.url, self.by_program = terms.get_absolute_url(), by_program
        for player in players:
            self.join(player)

    @property
    def tournament(self):
        return Tournament.objects.get(pk=self.id)

    @property
    def rounds(self):
        return results_of(self.tournament).rounds

    @property
    def points(self):
        return {str(entry): tally.points for _rank, entry, tally in results_of(self.tournament).standings}

    def seating(self):
        return [[player.entry.user for player in table.players] for table in self.rounds[-1].tables]

    def match_of(self, user):
        return self.rounds[-1].table_of(user.pk).match_id

    def join(self, user):
        entries.join(self.id, user, self.invite, by_program=self.by_program)

    def start(self):
        rounds.begin(self.tournament, len(self.rounds) + 1)
        return self

    def decide(self):
        """At each unfinished table, all but the first resign."""
        for table in self.rounds[-1].tables:
            for player in () if table.is_over else reversed(table.players[1:]):
                change(table.match_id, Resign(player.entry.user_id))

    def play_round(self):
        self.decide()
        running.sweep()

"""A tournament's table never keeps the room waiting, and nobody else can take its seats."""

import pytest

from games.engine.commands.joining import Leave, SayReady
from games.engine.commands.rulings import EndRound, Pause, Resume
from games.engine.values.progress import MoveClock
from tests.engine.table import Table
from tests.matches import refused


def paired(*people, **terms):
    table = Table("coloretto", people[0], free=len(people) - 1, ask_ready=True, clock=MoveClock(30), **terms)
    table.match.progress.tournament = "spring-cup"
    for person in people[1:]:
        table.people.append(person)
        table.join(person)
    return table


@pytest.fixture
def table(player, rival, third):
    return paired(player, rival, third)


def get_ready(table, *people):
    for person in people or table.people:
        table.do(SayReady(person.user))


def presences(table):
    return [str(standing.presence) for standing in table.match.progress.standings]


def test_it_starts_after_a_minute_without_whoever_is_not_ready_and_they_can_still_come(table, third, time):
    get_ready(table, *table.people[:2])
    time.passes(seconds=59)
    assert table.match.status == "open"
    time.passes(seconds=1)
    assert (table.match.status, presences(table)) == ("playing", ["present", "present", "away"])

    table.come_back(third)

    assert presences(table) == ["present"] * 3


def test_whoever_is_still_away_at_the_end_forfeits(table, time):
    get_ready(table, *table.people[:2])
    time.passes(seconds=60)
    table.do(EndRound())
    assert (table.match.status, table.match.progress.forfeits) == ("finished", [2])


def test_a_table_that_nobody_comes_to_waits_three_minutes_and_then_everybody_forfeits(table, time):
    time.passes(seconds=179)
    assert table.match.status == "open"
    time.passes(seconds=1)
    assert (table.match.status, sorted(table.match.progress.forfeits)) == ("finished", [0, 1, 2])


def test_a_pause_does_not_count_against_those_who_are_not_ready(table, player, time):
    get_ready(table, player)
    table.do(Pause())
    time.passes(minutes=10)
    table.do(Resume())
    time.passes(seconds=59)
    assert table.match.status == "open"
    time.passes(seconds=1)
    assert table.match.status == "playing"


def test_whoever_leaves_before_the_start_forfeits_and_the_others_play(table, player, rival, third):
    table.do(Leave(player.user))
    get_ready(table, rival, third)
    assert (table.match.status, table.match.progress.forfeits) == ("playing", [0])


def test_the_only_rival_of_a_leaver_wins_at_once_and_no_rating_changes(player, rival):
    table = paired(player, rival)
    table.match.rated = True
    table.do(Leave(rival.user))
    assert (table.match.status, table.match.progress.forfeits, table.match.rated) == ("finished", [1], False)


def test_a_rated_table_keeps_the_seats_that_pairing_gave(player, rival, third):
    for seed in range(5):
        table = paired(player, rival, third, seed=bytes([seed]) * 32)
        table.match.rated = True
        get_ready(table)
        assert [seat.name for seat in table.match.seats] == ["ana", "ben", "cleo"]


def test_it_ends_once_everybody_is_away(table, time):
    get_ready(table)
    time.passes(minutes=30)
    assert table.match.status == "finished"


def test_its_players_cannot_change_its_pace(table, player):
    get_ready(table)
    with refused("tournament_pace"):
        table.agree("correspondence", player)


def test_the_end_of_a_round_cancels_a_table_that_has_not_started_and_leaves_a_finished_one(table):
    table.do(EndRound())
    assert table.match.status == "cancelled"
    assert table.do(EndRound()) == []

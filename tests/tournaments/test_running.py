"""Whatever happens, the standings stay right and the tournament goes on."""

from datetime import timedelta
from itertools import combinations, product

import pytest
from django.utils import timezone

from games.engine.commands.joining import SayReady
from games.models import Match, Outage, Rating
from games.models.record import record_of
from games.moderation import matches, people
from games.moderation.interventions import Intervention
from games.play.change import change
from games.play.reading import look
from games.players.withdrawing import erase
from games.rules.registry import GAMES
from games.tournaments import entries, rounds, running
from tests.matches import refused
from tests.replay import replay
from tests.tournaments.cup import Cup, crowd


@pytest.fixture
def four(player):
    return crowd(4)


@pytest.mark.parametrize("format", ["swiss", "round_robin"])
def test_eight_players_get_seven_rounds_with_no_repeat_and_share_out_the_starts(player, format):
    cup = Cup(player, *crowd(8), format=format, planned_rounds=7).start()
    tables = []
    for _round in range(7):
        tables += cup.seating()
        cup.play_round()
    assert cup.tournament.status == "finished"
    assert len({frozenset(table) for table in tables}) == 28
    # Whoever starts wins here, so the points count the starts.
    assert set(cup.points.values()) == {3, 4}


def test_the_games_take_turns_and_each_table_suits_its_game(player):
    clock = {"kind": "bank", "seconds": 600, "increment": 5}
    cup = Cup(player, *crowd(7), games=list(GAMES), planned_rounds=len(GAMES) + 1, clock=clock).start()
    while not cup.tournament.is_over:
        cup.play_round()
    assert [results.round.game for results in cup.rounds] == [*GAMES, next(iter(GAMES))]
    for match in Match.objects.all():
        assert match.size in GAMES[match.game].seats
        assert match.clock["kind"] == ("move" if GAMES[match.game].simultaneous else "bank")


@pytest.mark.parametrize("pace", ["live", "correspondence"])
def test_it_ends_from_every_pattern_of_withdrawals(player, pace, settings):
    settings.TABLEE_RATE_LIMITS = False
    three = crowd(3)
    for leaves_in in product((1, 2, None), repeat=3):
        cup = Cup(player, *three, pace=pace).start()
        for number in (1, 2, 3):
            if cup.tournament.is_over:
                break
            stayers = {user for user, last in zip(three, leaves_in, strict=True) if (last or 3) >= number}
            assert {entry.user for entry in cup.rounds[-1].entries} == stayers
            for user, last in zip(three, leaves_in, strict=True):
                if last == number:
                    entries.withdraw(cup.id, user)
            cup.play_round()
        assert cup.tournament.status == "finished", leaves_in
        assert sum(cup.points.values()) == sum(len(one.tables) + len(one.byes) for one in cup.rounds)


def test_a_doubled_task_or_click_begins_a_round_once(player, four):
    cup = Cup(player, *four).start()
    stale = cup.tournament
    cup.play_round()
    running.sweep()
    running.move_on(stale)
    with refused("round_under_way"):
        rounds.begin(stale, 2)
    assert (len(cup.rounds), Match.objects.count()) == (2, 4)


def test_a_latecomer_plays_from_the_next_round_and_is_refused_after_the_last_has_begun(
    player, rival, third, four
):
    cup = Cup(player, *four, planned_rounds=2).start()
    cup.join(rival)
    cup.play_round()
    assert [rival in [entry.user for entry in one.entries] for one in cup.rounds] == [False, True]
    with refused("last_round"):
        cup.join(third)


def test_people_get_a_break_between_rounds_and_an_organiser_can_keep_the_start(player, four, time):
    cup = Cup(player, *four, by_program=False).start()
    by_hand = Cup(player, *four, starts_rounds=False).start()
    by_hand.decide()
    cup.play_round()
    time.jump(seconds=19)
    running.sweep()
    assert len(cup.rounds) == 1
    time.jump(seconds=1)
    running.sweep()
    assert (len(cup.rounds), len(by_hand.rounds)) == (2, 1)


def test_somebody_who_never_gets_ready_forfeits_that_round_and_stays_in(player, rival, third, time):
    cup = Cup(player, rival, third, by_program=False, round_length=timedelta(minutes=2)).start()
    change(cup.match_of(rival), SayReady(rival.pk))
    time.passes(seconds=61)
    assert look(cup.match_of(rival), rival.pk).status == "playing"
    for seconds in (60, 20):
        time.passes(seconds=seconds)
        running.sweep()
    assert (cup.points, len(cup.rounds[-1].entries), len(cup.rounds)) == ({"ben": 1, "cleo": 0}, 2, 2)


@pytest.mark.parametrize("game", GAMES)
def test_at_the_time_limit_a_match_is_ranked_as_it_stands_and_its_record_verifies(player, game, time):
    three = crowd(3)
    terms = {"games": [game], "table_size": 3, "planned_rounds": 1, "round_length": timedelta(seconds=20)}
    cup = Cup(player, *three, **terms).start()
    time.passes(seconds=19)
    running.sweep()
    assert cup.tournament.status == "playing"
    time.passes(seconds=1)
    running.sweep()
    assert (cup.tournament.status, sum(cup.points.values())) == ("finished", 1.5)
    replay(record_of(look(cup.match_of(three[0]), three[0].pk)))


def test_an_outage_is_given_back_to_a_night_once_while_the_dates_of_a_season_hold(player, four, time):
    night = Cup(player, *four, round_length=timedelta(minutes=10)).start()
    season = Cup(player, *four, pace="correspondence").start()
    before = [cup.rounds[0].round.ends_at for cup in (night, season)]
    began = timezone.now()
    time.jump(minutes=15)
    Outage.objects.create(began=began, ended=timezone.now())
    for _sweep in range(2):
        running.sweep()
    after = [cup.rounds[0].round.ends_at for cup in (night, season)]
    assert [late - early for early, late in zip(before, after, strict=True)] == [
        timedelta(minutes=15),
        timedelta(),
    ]
    assert not any(table.is_over for table in night.rounds[0].tables)


def test_an_annulment_takes_its_points_back_even_after_the_end(player, rival, third, moderator):
    cup = Cup(player, rival, third, planned_rounds=1, rated=True).start()
    cup.play_round()
    assert sum(cup.points.values()) == 1
    matches.annul(Intervention(moderator, "They shared a screen."), cup.match_of(rival))
    assert cup.points == {"ben": 0, "cleo": 0}
    assert not Rating.objects.filter(matches__gt=0).exists()


def test_a_seat_that_was_handed_over_scores_for_nobody(player, rival, third, outsider, moderator):
    cup = Cup(player, rival, third).start()
    (first, second), match_id = cup.seating()[0], cup.match_of(rival)
    matches.hand_over(Intervention(moderator, "Gone home."), match_id, 0, outsider)
    cup.play_round()
    assert cup.points == {first.name: 0, second.name: 0}
    assert set(cup.seating()[0]) == {rival, third}


@pytest.mark.parametrize("way", ["ban", "deletion"])
def test_somebody_who_is_banned_or_deleted_forfeits_and_is_paired_no_more(player, four, moderator, way):
    cup = Cup(player, *four).start()
    cup.play_round()
    (gone, lucky), _other_table = cup.seating()
    name = gone.name
    people.ban(Intervention(moderator, "Rude."), gone.pk) if way == "ban" else erase(gone.pk)
    cup.play_round()
    assert (len(cup.rounds), len(cup.rounds[-1].entries)) == (3, 3)
    assert cup.rounds[1].table_of(lucky.pk).players[1].points == 1
    assert cup.points["Former player" if way == "deletion" else name] == 1


def test_a_tournament_whose_organiser_is_deleted_runs_to_its_end(player, four):
    cup = Cup(player, *four, starts_rounds=False, planned_rounds=2).start()
    erase(player.pk)
    for _round in range(2):
        cup.play_round()
    assert (cup.tournament.status, len(cup.rounds)) == ("finished", 2)


def test_the_player_past_the_limit_is_refused_until_somebody_leaves(player, rival):
    full = crowd(entries.MOST_PLAYERS)
    cup = Cup(player)
    cup.tournament.entries.bulk_create(
        cup.tournament.entries.model(tournament_id=cup.id, user=u) for u in full
    )
    with refused("full"):
        cup.join(rival)
    entries.withdraw(cup.id, full[0])
    cup.join(rival)
    assert len(cup.points) == entries.MOST_PLAYERS


def test_people_who_have_blocked_each_other_are_kept_apart(player, four, settings):
    settings.TABLEE_RATE_LIMITS = False
    for one, other in combinations(four, 2):
        block = one.blocks.create(blocked=other)
        assert {one, other} not in map(set, Cup(player, *four).start().seating())
        block.delete()

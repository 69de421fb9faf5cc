from random import Random

import pytest

from games.bots import brain_of
from games.bots.choice import Choice, about
from games.rules.game import Actor
from games.rules.registry import GAMES
from games.rules.seats import ranks
from tests.rules.playthrough import Playthrough, every_table, is_listed, name_of, play_with_bots, table_for

TABLES = {name_of(game, table): (game, table) for game in GAMES.values() for table in every_table(game)}
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def easy_bot(game):
    return brain_of(game.key).LEVELS["easy"]


def checked(game, bot):
    def choose(view, random):
        choice = bot(view, random)
        assert choice is None or is_listed(choice.move, game.legal_moves(view))
        assert choice is None or choice.thinking >= 0
        return choice

    return choose


@pytest.mark.parametrize("name", TABLES)
def test_easy_bots_finish_a_match_with_legal_moves_only(name):
    game, table = TABLES[name]
    assert play_with_bots(game, table, [checked(game, easy_bot(game))] * table.seats, seed=name).is_over


@every_game
@pytest.mark.parametrize("live", [True, False])
def test_a_match_ends_even_if_the_stand_in_plays_every_seat(game, live):
    seats = game.seats[0]
    bots, actors = [brain_of(game.key).stand_in] * seats, [Actor.STAND_IN] * seats
    assert play_with_bots(game, table_for(game, seats, live=live), bots, actors=actors).is_over


@every_game
def test_the_easy_bot_clearly_beats_random_play(game):
    def at_random(view, random):
        return Choice(random.choice(game.legal_moves(view)), about(1500, random))

    seats = game.seats[0]
    # Against two rivals luck counts for more, so it takes more matches to tell.
    matches, least_share = (12, 0.9) if seats == 2 else (200, 0.42)
    wins = 0
    for seed in range(matches):
        table = table_for(game, seats, starter=seed % seats)
        match = play_with_bots(game, table, [easy_bot(game), *[at_random] * (seats - 1)], seed)
        ranking = ranks(game.scores(match.state), lowest_wins=game.lowest_wins)
        wins += (ranking[0] == 1) / ranking.count(1)
    assert wins / matches >= least_share


@every_game
def test_the_easy_bot_pauses_like_a_person_before_its_first_move(game):
    match = Playthrough(game, table_for(game, game.seats[0]))
    choices = [easy_bot(game)(match.view(match.prompts[0].seat), Random(seed)) for seed in range(51)]
    times = sorted(choice.thinking for choice in choices)
    assert 1000 <= times[25] <= 3000
    assert times[-1] > 1.5 * times[0]
    assert not any(choice.is_reaction for choice in choices)

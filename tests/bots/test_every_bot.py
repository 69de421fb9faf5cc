from random import Random

import pytest

from games.bots import appraise, bots_of
from games.bots.choice import Choice, about, with_effort
from games.rules.game import Actor
from games.rules.registry import GAMES
from games.rules.seats import ranks
from tests.rules.playthrough import (
    Playthrough,
    every_table,
    is_listed,
    name_of,
    play_at_random,
    play_with_bots,
    table_for,
)
from tests.specimens import knowledge_of

TABLES = {name_of(game, table): (game, table) for game in GAMES.values() for table in every_table(game)}
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

TURN_BASED = {
    name: (game, table) for name, (game, table) in TABLES.items() if table.live and not game.simultaneous
}
# Enough to run every line of a search.
EFFORT = 0.02


def easy_bot(game):
    return bots_of(game.key).LEVELS["easy"]


def checked(game, bot):
    def choose(view, random):
        choice = bot(view, random)
        assert choice is None or is_listed(choice.move, game.legal_moves(view))
        assert choice is None or choice.thinking >= 0
        return choice

    return choose


@pytest.mark.parametrize("name", TABLES)
def test_bots_of_all_levels_finish_a_match_with_legal_moves_only(name):
    game, table = TABLES[name]
    levels = ["hard", "normal" if table.live else "easy", "easy", "normal", "easy"][: table.seats]
    bots = [checked(game, with_effort(bots_of(game.key).LEVELS[level], EFFORT)) for level in levels]
    assert play_with_bots(game, table, bots, seed=name).is_over


def decisions(game, table, count):
    """Some states of a match from its first to its last decision, each with a seat that is asked."""
    states = [step.state for step in play_at_random(game, table).steps if game.prompts(step.state)]
    spread = [states[number * (len(states) - 1) // (count - 1)] for number in range(count)]
    return [(state, game.prompts(state)[0].seat) for state in spread]


@every_game
@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_changing_hidden_cards_does_not_change_a_choice(game, level):
    bot, knowledge = with_effort(bots_of(game.key).LEVELS[level], EFFORT), knowledge_of(game.key)
    changed = 0
    for state, seat in decisions(game, table_for(game, 3), 20):
        other = knowledge.disguise(state, seat, Random(0))
        assert bot(game.view(other, seat), Random(1)) == bot(game.view(state, seat), Random(1))
        changed += other != state
    assert changed >= 15


@pytest.mark.parametrize("name", TURN_BASED)
def test_an_appraisal_gives_each_legal_move_a_worth(name):
    game, table = TURN_BASED[name]
    for state, seat in decisions(game, table, 6):
        view = game.view(state, seat)
        worths = appraise(game.key, view, Random(0), EFFORT)
        assert set(worths) == set(game.legal_moves(view))
        assert all(abs(worth) < 200 for worth in worths.values())


@every_game
@pytest.mark.parametrize("live", [True, False])
def test_a_match_ends_even_if_the_stand_in_plays_every_seat(game, live):
    seats = game.seats[0]
    bots, actors = [bots_of(game.key).stand_in] * seats, [Actor.STAND_IN] * seats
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
    assert times[-1] - times[0] > 500
    assert not any(choice.is_reaction for choice in choices)

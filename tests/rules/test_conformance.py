"""What holds for every game, at every table.

What the suite must know of a game is in `<game>/knowledge.py`:

- `MOVES`: every legal move and many illegal ones, and `as_listed(move)`: how `legal_moves` spells one;
- `check_material(state)`: nothing was lost or made up;
- `check_reach(match)`: the playthrough went where the rules are most likely to break;
- `disguise(state, seat, random)`: a state that differs only in what the seat may not know;
- `PLAYTHROUGHS`: the hash of a recorded playthrough, for each version of the rules.
"""

from hashlib import sha256
from random import Random

import msgspec
import pytest

from games.rules.chance import Chance
from games.rules.game import Action, IllegalMove, Sharing
from games.rules.registry import GAMES, rules_of
from tests.replay import replay
from tests.rules.playthrough import (
    Playthrough,
    every_table,
    name_of,
    play_at_random,
    table_for,
    uneven_tables,
)
from tests.specimens import knowledge_of

TABLES = {
    name_of(game, table): (game, table)
    for game in GAMES.values()
    for table in [*every_table(game), *uneven_tables(game)]
}
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@pytest.fixture(scope="module", params=TABLES)
def match(request):
    return play_at_random(*TABLES[request.param], seed=request.param)


def some_steps(match, count):
    """The first, the last and so many between them: a costly check of every step would take minutes."""
    first, *between, last = match.steps
    return [first, *Random(count).sample(between, min(count, len(between))), last]


def viewers(match):
    return [*range(match.table.seats), None]


def prompts_by_seat(game, state):
    return {prompt.seat: prompt for prompt in game.prompts(state)}


def stored(value, type_):
    # A database may hand back the keys of an object in any order.
    return msgspec.json.decode(msgspec.json.encode(value, order="sorted"), type=type_)


def is_accepted(match, step, seat, move):
    try:
        match.game.apply(step.state, Action(seat, move, step.at), Chance(match.seed, 0))
    except IllegalMove:
        return False
    return True


@every_game
def test_the_suite_covers_every_option_value_at_every_player_count_and_pace(game):
    covered = {
        (table.seats, table.live, name, value)
        for table in every_table(game)
        for name, value in table.options.items()
    }
    assert covered == {
        (seats, live, name, value)
        for seats in game.seats
        for live in (True, False)
        for name, values in game.options(seats, live).items()
        for value in values
    }


@every_game
def test_the_suite_covers_every_value_of_every_handicap(game):
    for name, values in game.handicaps.items():
        assert {value for table in uneven_tables(game) for value in table.options.get(name, ())} == set(
            values
        )


@every_game
def test_the_registry_finds_the_rules_of_a_stored_match(game):
    assert rules_of(game.key, game.version) is game


@pytest.mark.parametrize(
    ("key", "version"), [(key, version) for key in GAMES for version in range(1, GAMES[key].version + 1)]
)
def test_no_outcome_changes_without_a_new_version_of_the_rules(key, version):
    game = rules_of(key, version)
    fingerprint = sha256()
    for table in every_table(game)[::5]:
        match = play_at_random(game, table, seed="recorded")
        fingerprint.update(msgspec.json.encode([match.events, game.scores(match.state)], order="sorted"))
    assert fingerprint.hexdigest()[:16] == knowledge_of(game.key).PLAYTHROUGHS[game.version]


@every_game
def test_another_seed_gives_another_match(game):
    table = table_for(game, game.seats[0])
    assert Playthrough(game, table, seed=1).state != Playthrough(game, table, seed=2).state


def test_a_match_ends_and_then_asks_for_nothing(match):
    assert match.is_over
    assert not match.prompts
    assert match.game.wake_at(match.state) is None
    assert match.game.is_at_rest(match.state)
    knowledge_of(match.game.key).check_reach(match)


def test_until_then_it_waits_for_a_seat_or_for_its_timer(match):
    for step in match.steps[:-1]:
        awaited = [prompt for prompt in match.game.prompts(step.state) if not prompt.optional]
        assert awaited or match.game.wake_at(step.state) is not None


def test_there_are_scores_at_any_moment(match):
    for step in some_steps(match, 20):
        assert [type(score) for score in match.game.scores(step.state)] == [int] * match.table.seats


def test_cards_stones_and_sticks_are_conserved(match):
    check_material = knowledge_of(match.game.key).check_material
    for step in match.steps:
        check_material(step.state)


def test_exactly_the_listed_moves_are_legal(match):
    knowledge = knowledge_of(match.game.key)
    for step in some_steps(match, 10):
        for seat in range(match.table.seats):
            listed = match.game.legal_moves(match.game.view(step.state, seat))
            accepted = {move for move in knowledge.MOVES if is_accepted(match, step, seat, move)}
            distinct = set(listed)
            assert len(distinct) == len(listed)
            assert distinct <= accepted
            assert accepted == {move for move in knowledge.MOVES if knowledge.as_listed(move) in distinct}


def test_a_seat_has_legal_moves_exactly_when_it_has_a_prompt(match):
    game = match.game
    for step in some_steps(match, 60):
        able = [seat for seat in viewers(match) if game.legal_moves(game.view(step.state, seat))]
        assert [prompt.seat for prompt in game.prompts(step.state)] == able


def test_states_moves_and_events_survive_storage(match):
    game = match.game
    for step in some_steps(match, 100):
        assert stored(step.state, game.state_type) == step.state
        assert stored(step.events, tuple[game.event_type, ...]) == step.events
        assert step.action is None or stored(step.action.move, game.move_type) == step.action.move


def test_a_stored_state_shows_the_same_view_to_the_byte(match):
    game = match.game
    for step in some_steps(match, 10):
        views = (game.view(state, 0) for state in (step.state, stored(step.state, game.state_type)))
        assert len({msgspec.json.encode(view) for view in views}) == 1


def test_the_same_seed_and_moves_give_the_same_match(match):
    game = match.game
    replayed = game.start(match.table, Chance(match.seed, 0))
    assert replayed.state == match.steps[0].state
    for number, step in enumerate(match.steps[1:], start=1):
        chance = Chance(match.seed, number)
        if step.action:
            replayed = game.apply(replayed.state, step.action, chance)
        else:
            replayed = game.wake(replayed.state, step.at, chance)
        assert (replayed.state, tuple(replayed.events)) == (step.state, step.events)


def test_its_record_verifies(match):
    replay(match.record())


def test_what_a_seat_may_not_know_leaves_no_trace_in_its_view(match):
    game, knowledge, random = match.game, knowledge_of(match.game.key), Random(0)
    disguises = 0
    for step in some_steps(match, 40):
        for seat in viewers(match):
            disguised = knowledge.disguise(step.state, seat, random)
            assert game.view(disguised, seat) == game.view(step.state, seat)
            disguises += disguised != step.state
    assert disguises > 40


def test_a_seat_sees_an_event_whenever_its_view_or_its_prompt_changes(match):
    game = match.game
    assert all(any(event.is_seen_by(seat) for event in match.steps[0].events) for seat in viewers(match))
    for step in match.steps[1:]:
        for seat in viewers(match):
            if not any(event.is_seen_by(seat) for event in step.events):
                assert game.view(step.state, seat) == game.view(step.before, seat)
                before, after = (prompts_by_seat(game, state) for state in (step.before, step.state))
                assert after.get(seat) == before.get(seat)


def test_a_private_step_changes_neither_who_is_awaited_nor_any_clock(match):
    def clocks(state):
        return [(prompt.seat, prompt.turn, prompt.on_clock) for prompt in match.game.prompts(state)]

    for step in match.steps[1:]:
        if not any(event.is_seen_by(None) for event in step.events):
            assert clocks(step.state) == clocks(step.before)


def test_a_game_is_only_shared_on_a_screen_as_far_as_that_is_fair(match):
    game = match.game
    if game.sharing is Sharing.FACING:
        assert not match.table.live or all(event.is_seen_by(None) for event in match.events)
        return
    one_at_a_time = all(len(game.prompts(step.state)) <= 1 for step in match.steps)
    all_public = all(event.is_seen_by(None) for event in match.events)
    no_secrets = all(
        msgspec.structs.replace(game.view(step.state, seat), seat=None) == game.view(step.state, None)
        for step in some_steps(match, 5)
        for seat in range(match.table.seats)
    )
    allowed = Sharing.TAKING_TURNS if no_secrets else Sharing.PASSING
    assert game.sharing is (allowed if one_at_a_time and all_public else Sharing.NEVER)


def test_a_decision_once_over_is_never_asked_again(match):
    asked, latest = set(), {}
    for step in match.steps:
        before, asked = asked, {(prompt.seat, prompt.decision) for prompt in match.game.prompts(step.state)}
        for seat, decision in asked - before:
            assert decision > latest.get(seat, -1)
            latest[seat] = decision

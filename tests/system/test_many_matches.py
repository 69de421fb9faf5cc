from functools import partial
from hashlib import sha256
from random import Random

import pytest

from games.rules.registry import GAMES
from tests.system.playing import SHORTEST, at_once, play_out, start
from tests.system.probes import assert_clean


def tables_of(rules):
    """Five tables, each as its pace and how many people and bots sit at it."""
    fewest, most = rules.seats[0], rules.seats[-1]
    if rules.simultaneous:
        # No bot races live, where it takes a human's time.
        live, slow = [(fewest, 0), (3, 0)], [(fewest, 0), (1, most - 1), (2, 1)]
    else:
        live, slow = [(fewest, 0), (1, most - 1), (1, 2)], [(1, fewest - 1), (2, 2)]
    return [("live", *table) for table in live] + [("correspondence", *table) for table in slow]


TABLES = [(game, *table) for game, rules in GAMES.items() for table in tables_of(rules)]


def play_through(people, game, pace, bots):
    """The match at its start, and its record."""
    opening = start(people, game, bots, pace=pace, options=SHORTEST[game])
    play_out(people, opening, Random(0))
    return opening, people[0].record(opening)


@pytest.mark.thorough
def test_five_matches_of_each_game_at_once_all_play_to_their_end(site, people):
    played = at_once(
        [
            partial(play_through, people[number % 8 :][:humans], game, pace, bots)
            for number, (game, pace, humans, bots) in enumerate(TABLES)
        ]
    )

    assert len(played) == 5 * len(GAMES)
    for opening, record in played:
        assert sha256(bytes.fromhex(record["seed"])).hexdigest() == opening["commitment"]
        assert record["commitment"] == opening["commitment"]
        assert [step["number"] for step in record["moves"]] == list(range(len(record["moves"])))
        assert len(record["result"]) == len(opening["seats"])
    assert_clean(site.log)

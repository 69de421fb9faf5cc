from functools import partial
from hashlib import sha256
from random import Random

import pytest

from tests.system.playing import SHORTEST, at_once, play_out, start
from tests.system.probes import assert_clean

# The game, the pace, and how many people and bots. No bot races live, where it takes a human's time.
TABLES = [
    ("kezao", "live", 2, 0),
    ("kezao", "live", 3, 0),
    ("kezao", "correspondence", 2, 0),
    ("kezao", "correspondence", 1, 4),
    ("kezao", "correspondence", 2, 1),
    *(
        (game, pace, humans, bots)
        for game, tables in {
            "kakuzu": [(2, 0), (1, 1), (1, 3), (2, 2), (1, 2)],
            "coloretto": [(2, 0), (1, 1), (1, 4), (2, 2), (1, 2)],
            "sticks": [(3, 0), (1, 2), (1, 3), (2, 2), (2, 1)],
        }.items()
        for pace, (humans, bots) in zip(["live", "correspondence"] * 3, tables, strict=False)
    ),
]


def play_through(people, game, pace, bots):
    """The match at its start, and its record."""
    opening = start(people, game, bots, pace=pace, options=SHORTEST[game])
    play_out(people, opening, Random(0))
    return opening, people[0].record(opening)


@pytest.mark.thorough
def test_twenty_matches_at_once_all_play_to_their_end(site, people):
    played = at_once(
        [
            partial(play_through, people[number % 8 :][:humans], game, pace, bots)
            for number, (game, pace, humans, bots) in enumerate(TABLES)
        ]
    )

    assert len(played) == 20
    for opening, record in played:
        assert sha256(bytes.fromhex(record["seed"])).hexdigest() == opening["commitment"]
        assert record["commitment"] == opening["commitment"]
        assert [step["number"] for step in record["moves"]] == list(range(len(record["moves"])))
        assert len(record["result"]) == len(opening["seats"])
    assert_clean(site.log)

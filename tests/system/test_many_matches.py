import time
from functools import partial
from hashlib import sha256
from random import Random

from tests.system.playing import at_once, fitting_cards, start
from tests.system.probes import assert_clean

HANG_SECONDS = 300
SHORTEST = {
    "kezao": {"points": 1, "window": 60},
    "kakuzu": {"opening": 27},
    "coloretto": {},
    "sticks": {"rounds": 1},
}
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


def choose(match, random):
    if match["game"] == "kezao" and match["view"]["rule"]:
        cards = fitting_cards(match)
        return {"type": "play", "card": cards[0]} if cards else {"type": "pass"}
    return random.choice(match["legal_moves"])


def play_through(people, game, pace, bots):
    """The match at its start, and its record."""
    opening = match = start(people, game, bots, pace=pace, options=SHORTEST[game])
    random, give_up = Random(0), time.monotonic() + HANG_SECONDS
    while match["status"] != "finished":
        assert time.monotonic() < give_up, match
        player = people[match["you"]]
        if match["legal_moves"]:
            answer = player.send(match, choose(match, random))
            # Only a live race can close between a look and a move.
            too_late = (game, pace, answer.status_code) == ("kezao", "live", 409)
            assert answer.is_success or too_late, answer.text
            match = player.look(match) if too_late else answer.json()
        elif awaited := [seat for seat in match["waiting_on"] if seat < len(people)]:
            match = people[awaited[0]].look(match)
        else:
            time.sleep(0.2)
            match = player.look(match)
    return opening, people[0].record(match)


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

"""Seating people and choosing their moves, through the API."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import msgspec

from games.rules.kezao.cards import DECK
from games.rules.kezao.dice import Rule

NO_CLOCK = {"kind": "none"}
SHORTEST_CLOCK = {"kind": "move", "seconds": 2}
HANG_SECONDS = 300
SHORTEST = {
    "kezao": {"points": 1, "window": 60},
    "kakuzu": {"opening": 27},
    "coloretto": {},
    "sticks": {"rounds": 1},
}


def start(people, game, bots=0, **terms):
    """A match as its host sees it. It is the host's turn, and unless told otherwise nobody times out."""
    host, *guests = people
    terms = {"clock": NO_CLOCK, "starter": 0, "bots": ["easy"] * bots} | terms
    match = host.open(game, len(people) + bots, **terms)
    for guest in guests:
        guest.join(match)
    return host.look(match) if guests else match


def at_once(calls):
    """What each call gives, all having been let go together."""
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def fitting_cards(match):
    rule = msgspec.convert(match["view"]["rule"], Rule)
    return [card["id"] for card in match["view"]["hand"] if rule.admits(DECK[card["id"]])]


def moves_in(record):
    return [step for step in record["moves"] if step["kind"] == "move"]


def choose(match, random):
    if match["game"] == "kezao" and match["view"]["rule"]:
        cards = fitting_cards(match)
        return {"type": "play", "card": cards[0]} if cards else {"type": "pass"}
    return random.choice(match["legal_moves"])


def play_out(people, match, random, moves=None):
    """To its end, or for so many moves. The people are in seat order."""
    give_up, made = time.monotonic() + HANG_SECONDS, 0
    while match["status"] != "finished" and made != moves:
        assert time.monotonic() < give_up, match
        player = people[match["you"]]
        if match["legal_moves"]:
            answer, made = player.send(match, choose(match, random)), made + 1
            # Only a live race can close between a look and a move.
            too_late = (match["game"], match["pace"], answer.status_code) == ("kezao", "live", 409)
            assert answer.is_success or too_late, answer.text
            match = player.look(match) if too_late else answer.json()
        elif awaited := [seat for seat in match["waiting_on"] if seat < len(people)]:
            match = people[awaited[0]].look(match)
        else:
            time.sleep(0.2)
            match = player.look(match)

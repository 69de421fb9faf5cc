"""Seating people and choosing their moves, through the API."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import msgspec

from games.rules.kezao.cards import DECK
from games.rules.kezao.dice import Rule

NO_CLOCK = {"kind": "none"}
SHORTEST_CLOCK = {"kind": "move", "seconds": 2}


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

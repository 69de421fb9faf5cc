"""Seating people and choosing their moves, through the API."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from games.rules.registry import GAMES
from tests.specimens import specimen_of

NO_CLOCK = {"kind": "none"}
SHORTEST_CLOCK = {"kind": "move", "seconds": 2}
HANG_SECONDS = 300
SHORTEST = {game: specimen_of(game).short_options | specimen_of(game).patient_options for game in GAMES}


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


def moves_in(record):
    return [step for step in record["moves"] if step["kind"] == "move"]


def choose(match, random):
    sensible = specimen_of(match["game"]).sensible_move(match["view"], match["legal_moves"])
    return sensible or random.choice(match["legal_moves"])


def play_out(people, match, random, moves=None):
    """To its end, or for so many moves. The people are in seat order."""
    give_up, made = time.monotonic() + HANG_SECONDS, 0
    while match["status"] != "finished" and made != moves:
        assert time.monotonic() < give_up, match
        player = people[match["you"]]
        if match["legal_moves"]:
            answer, made = player.send(match, choose(match, random)), made + 1
            # Only a live race can close between a look and a move.
            too_late = GAMES[match["game"]].simultaneous and (match["pace"], answer.status_code) == (
                "live",
                409,
            )
            assert answer.is_success or too_late, answer.text
            match = player.look(match) if too_late else answer.json()
        elif awaited := [seat for seat in match["waiting_on"] if seat < len(people)]:
            match = people[awaited[0]].look(match)
        else:
            time.sleep(0.2)
            match = player.look(match)

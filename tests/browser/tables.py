"""Laying a table through the API, and playing it out by clicks."""

import random

from tests.browser.keyboard import play_by_keys
from tests.harness.waiting import eventually

DRAW = {"type": "draw"}
NO_CLOCK = {"kind": "none"}
# With one die there is never a call, and the long window is only a limit: passing ends a race.
SHORT_KEZAO = {"points": 1, "dice": 1, "window": 60}


def lay(host, guest, game, bots=0, **terms):
    """A match under way, which the host starts unless told otherwise."""
    terms = {"clock": NO_CLOCK, "starter": 0} | terms
    match = host.api.open(game, 2 + bots, bots=["easy"] * bots, **terms)
    guest.api.join(match)
    return host.api.look(match)


def sit(host, guest, game, bots=0, **terms):
    match = lay(host, guest, game, bots, **terms)
    host.visit(match)
    guest.visit(match)
    return match


def say_ready(*people):
    for person in people:
        person.press("I’m ready")
    for person in people:
        person.expect_status("playing")


def move_elsewhere(person, match):
    """Makes a move as another device of theirs would."""
    current = person.api.look(match)
    return person.api.move(current, current["legal_moves"][0])


def take_turns(*people, by_keys=(), game=None):
    """Plays a game of turns to its end at random. Those in `by_keys` use no pointer, in a named `game`."""

    def next_up():
        if all(person.table.get_attribute("data-status") == "finished" for person in people):
            return "nobody"
        return next((person for person in people if person.moves.count()), None)

    while (person := eventually(next_up)) != "nobody":
        if person in by_keys:
            play_by_keys(person, game)
        else:
            # Drawing whenever it can is Coloretto's shortest way to its end.
            offered = person.offered()
            person.play(DRAW if DRAW in offered else random.choice(offered))
        assert not person.scrolls_sideways()

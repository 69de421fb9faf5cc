"""A moderator's action and a player's move, sent at the same moment."""

import re
from functools import cache, partial

import httpx
import pytest

from games.rules.registry import GAMES
from tests.harness.site import PASSWORD
from tests.replay import replay
from tests.system.playing import at_once, moves_in, start

pytestmark = pytest.mark.thorough

# The move cannot get in the way of these, whichever comes first.
ALWAYS_DONE = ("pause", "resume", "give_time", "remove", "hand_over", "cancel")
ACTIONS = (*ALWAYS_DONE, "move_now", "close_throw", "annul")


@cache
def desk_of(site):
    (moderator,) = site.players(1, moderator=True)
    http = httpx.Client(base_url=site.url, timeout=60, trust_env=False)

    def post(path, **fields):
        return http.post(path, data=fields | {"csrfmiddlewaretoken": http.cookies["csrftoken"]})

    def act(match, action):
        """Whether it was done. A refusal must say why."""
        fields = {"reason": "Why not", "seconds": 60, "seat": "" if action == "give_time" else match["you"]}
        answer = post(f"/admin/games/match/{match['id']}/act/{action}/", **fields)
        assert answer.status_code == 302 or re.search('class="errorlist', answer.text), answer.text
        return answer.status_code == 302

    http.get("/accounts/login/")
    assert post("/accounts/login/", login=moderator.name, password=PASSWORD).status_code == 302
    return act


def about_to_move(three, game):
    """In Kezao the move is a card of a race, which by correspondence starts with the roll."""
    if game != "kezao":
        match = start(three, game, clock={"kind": "move", "seconds": 600})
        return three[match["waiting_on"][0]].look(match)
    match = start(three, game, pace="correspondence", clock=None, options={"dice": 1, "window": 60})
    return three[0].move(match, {"type": "roll", "dice": ["with"]})


@pytest.mark.parametrize("game", GAMES)
def test_each_action_and_a_move_have_one_outcome(site, people, game):
    act, three = desk_of(site), people[:3]
    for action in ACTIONS:
        match = about_to_move(three, game)
        mover, bystander, move = three[match["you"]], three[match["you"] - 1], match["legal_moves"][0]
        if action == "resume":
            assert act(match, "pause")

        done, moved = at_once([partial(act, match, action), partial(mover.send, match, move)])

        assert done or action not in ALWAYS_DONE, action
        assert moved.status_code in (200, 404, 409), (action, moved.text)
        act(match, "cancel")
        record = bystander.record(match)
        replay(record)
        own = [step["move"] for step in moves_in(record) if step["by"] == "player"]
        assert own.count(move) == (moved.status_code == 200), action
        rulings = [event for step in record["moves"] for event in step["events"] if "action" in event]
        assert [ruling["action"] for ruling in rulings].count(action) == done, action

"""Trying again what a review found."""

import html
import re

import msgspec
import pytest

from accounts.models import User
from games.models import Move
from games.models.past import Past
from games.play.reading import read
from games.rules.registry import GAMES
from tests import positions
from tests.finished import store_finished
from tests.tour import store_review


@pytest.mark.parametrize("game", GAMES)
def test_a_finding_can_be_tried_again_until_it_is_right_by_its_player_alone(game, client, outsider, time):
    match_id = store_finished(game)
    client.force_login(viewer := User.objects.get(username=positions.VIEWER))
    step, past = store_review(match_id, viewer).faulted_steps[0], Past(read(match_id))
    review = client.get(f"/tables/{match_id}/review/").text
    url = html.unescape(re.search(r'href="([^"]+/again/[^"]+)"', review)[1])
    steps, page = Move.objects.count(), client.get(url).text
    assert 'name="move"' in page
    assert "data-advised" not in page

    def verdict(move):
        return client.post(url, {"move": msgspec.json.encode(move).decode()}, follow=True)

    assert "data-advised" in verdict(past.own_moves(0)[step]).text
    moves = past.rules.legal_moves(past.view_after(step - 1, 0))
    assert any("Well played!" in verdict(move).text for move in moves)
    assert client.post(url, {"move": "{}"}).status_code == 422
    assert client.get(f"{url}999").url == f"/tables/{match_id}/review/?seat=0"
    assert client.get(url.replace("seat=0", "seat=1")).status_code == 403
    assert Move.objects.count() == steps
    client.force_login(outsider)
    assert client.get(url).status_code == 404

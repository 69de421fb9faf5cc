"""Two matches that differ only in what a seat may not know look the same to it, through every door."""

import re
from functools import partial

import pytest
from django.test import Client

from accounts.models import Token
from games.models import Match, Move
from games.rules.registry import GAMES
from tests.matches import Table
from tests.specimens import disguised

ROLL = {"type": "roll", "dice": ["with", "without"]}


def everything_sent_to(user, table):
    client = Client(headers={"Authorization": f"Bearer {Token.objects.issue(user, 'test')}"})
    client.force_login(user)
    api = f"/api/v1/matches/{table.id}"
    paths = [table.url, f"{table.url}events/", f"{table.url}log/", api, f"{api}/events", f"{api}/record"]
    paths += [table.url + path for path in ("replay/?seat=all", "replay/moment/?seat=1", "fair/", "record/")]
    paths += [f"{table.url}earlier/{path}" for path in ("", "?since", "since/", "?move=0&seat=all")]
    answers = [client.get(path) for path in paths]
    last = int(re.search(r"Move 0/(\d+)", answers[-1].text)[1])
    answers += [client.get(f"{table.url}earlier/moment/?move={move}&seat=1") for move in range(last + 2)]
    answers.append(client.post(f"{table.url}move/", {"move": "{}"}, headers={"HX-Request": "true"}))
    assert [answer.status_code for answer in answers[:5]] == [200] * 5
    text = "\n".join(answer.text for answer in answers)
    assert table.match.seed not in text
    for harmless in (table.id, table.invite, table.seen().commitment):
        text = text.replace(harmless, "")
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"|data-matches="[\w ]*"', "", text)


def redeal(table, change):
    """Changes the hidden part of the state, in the match and all through its history."""
    for row in (table.match, *Move.objects.filter(match=table.id)):
        type(row).objects.filter(pk=row.pk).update(state=row.state | change(row.state))
    Match.objects.filter(pk=table.id).update(seed="ab" * 32)


def swapped_hands(state):
    mine, second, third = state["hands"]
    return {"hands": [mine, third, second]}


@pytest.mark.parametrize("game", GAMES)
def test_hands_piles_grids_and_the_seed_stay_hidden(game, player, rival, third, outsider, time):
    one, other = (Table(game, player, rival, third, public=True) for _ in range(2))
    for table in (one, other):
        table.move(table.people[table.seen().waiting_on[0]])
    redeal(other, partial(disguised, game))
    assert one.match.state != other.match.state
    for viewer in (player, outsider):
        assert everything_sent_to(viewer, one) == everything_sent_to(viewer, other)


def test_the_comparison_does_notice_a_hand_that_may_be_seen(player, rival, third, time):
    one, other = (Table("sticks", player, rival, third) for _ in range(2))
    redeal(other, swapped_hands)
    assert everything_sent_to(rival, one) != everything_sent_to(rival, other)


def test_a_sealed_throw_hides_the_dice_the_call_and_the_rivals_cards(player, rival, third, outsider, time):
    def rolled(number):
        table = Table(
            "kezao", player, rival, third, pace="correspondence", public=True, seed=bytes([number]) * 32
        )
        table.move(player, ROLL)
        return table

    candidates = [rolled(number) for number in range(25)]
    called = next(table for table in candidates if table.seen().view.phase == "call")
    plain = next(table for table in candidates if table.seen().view.phase == "race")
    called.move(player, {"type": "call", "with": False})
    called.move(rival, {"type": "open"})
    called.move(rival)
    for table in (called, plain):
        if not table.seen(rival).view.rule:
            table.move(rival, {"type": "open"})
        if table.seen(rival).legal_moves:
            table.move(rival, {"type": "pass"})
    redeal(plain, lambda state: {"hands": [*state["hands"][:2], called.match.state["hands"][2]]})

    for viewer in (third, outsider):
        assert everything_sent_to(viewer, called) == everything_sent_to(viewer, plain)

"""Requests that cross each other, or a timer."""

import time
from collections import Counter
from datetime import datetime
from functools import partial

import pytest

from tests.harness.waiting import eventually
from tests.rules.kezao.specimen import fitting_cards
from tests.system.playing import SHORTEST_CLOCK, at_once, moves_in, start


def in_a_row(calls):
    return [call() for call in calls]


def double_click_until_a_move_is_legal_again(player, click):
    """Whether that happened before the match ended. The bot plays at once, and may refill a taken row."""
    match = start([player], "coloretto", bots=1)
    sent = []
    while match["legal_moves"] and not (sent and sent[-1] in match["legal_moves"]):
        sent.append(max(match["legal_moves"], key=lambda move: move["type"] == "take"))
        answers = click([partial(player.send, match, sent[-1])] * 2)
        assert sorted(answer.status_code for answer in answers) == [200, 409]
        match = player.look(match)

    if legal_again := match["status"] == "playing":
        player.resign(match)
    assert [step["move"] for step in moves_in(player.record(match)) if step["seat"] == 0] == sent
    return legal_again


@pytest.mark.parametrize("click", [in_a_row, at_once])
def test_a_double_click_acts_once_even_where_the_move_would_be_legal_again(people, click):
    assert eventually(lambda: double_click_until_a_move_is_legal_again(people[0], click), 120)


def race_with_more_cards_than_slots(five, pace):
    """The match as each seat sees it once its race is on. Nearly every deal will do."""
    match = start(five, "kezao", pace=pace, options={"dice": 1, "window": 60})
    match = five[0].move(match, {"type": "roll", "dice": ["without"]})
    if pace == "live":
        eventually(lambda: five[0].look(match)["view"]["rule"])
    else:
        for player in five[1:]:
            player.move(player.look(match), {"type": "open"})
    sights = [player.look(match) for player in five]
    return sights if sum(len(fitting_cards(sight["view"])[:2]) for sight in sights) > 5 else None


@pytest.mark.parametrize("pace", ["live", "correspondence"])
def test_cards_that_five_seats_send_at_once_are_all_judged_and_the_late_ones_say_why(people, pace):
    five = people[:5]
    sights = eventually(lambda: race_with_more_cards_than_slots(five, pace), 120)
    cards = [(seat, card) for seat, sight in enumerate(sights) for card in fitting_cards(sight["view"])[:2]]

    answers = at_once(
        [partial(five[seat].send, sights[seat], {"type": "play", "card": card}) for seat, card in cards]
    )
    if pace == "correspondence":
        at_once([partial(five[seat].move, sights[seat], {"type": "pass"}) for seat in range(5)])

    outcome = eventually(lambda: five[0].look(sights[0])["view"]["last_throw"])
    accepted = [card for card, answer in zip(cards, answers, strict=True) if answer.is_success]
    assert sorted((judged["seat"], judged["card"]) for judged in outcome["cards"]) == sorted(accepted)
    verdicts = [judged["verdict"] for judged in outcome["cards"]]
    assert verdicts == ["slot"] * 5 + ["late_full"] * (len(accepted) - 5)
    # A live throw closes soon after its slots fill, and on a slow machine some cards come later still.
    for refusal in (answer for answer in answers if not answer.is_success):
        assert (pace, refusal.status_code) == ("live", 409)
        assert refusal.json()["message"]


def test_of_ten_people_who_each_click_twice_for_the_last_seat_one_sits_and_the_match_starts_once(people):
    host, *ten = people
    table = host.open("coloretto", 2)
    clicks = ten * 2

    path, body = f"/matches/{table['id']}/join", {"invite": table["invite"]}
    answers = at_once([partial(player.http.post, path, json=body) for player in clicks])

    statuses = [answer.status_code for answer in answers]
    assert Counter(statuses) == {200: 1, 409: 19}
    assert [seat["name"] for seat in host.look(table)["seats"]] == [
        host.name,
        clicks[statuses.index(200)].name,
    ]
    host.resign(table)
    assert [step["kind"] for step in host.record(table)["moves"]].count("start") == 1


def move_near_the_deadline(player, offset):
    match = start([player], "sticks", bots=2, clock=SHORTEST_CLOCK)
    time.sleep(max(0, datetime.fromisoformat(match["deadline"]).timestamp() + offset - time.time()))
    answer = player.send(match, match["legal_moves"][0])
    player.resign(match)
    return answer, player.record(match)


def test_a_move_that_races_its_own_timeout_has_one_outcome(people):
    offsets = [-0.5, -0.05, -0.02, -0.01, -0.005, 0, 0.005, 0.02, 0.5]

    races = at_once([partial(move_near_the_deadline, *pair) for pair in zip(people, offsets, strict=False)])

    for answer, record in races:
        assert answer.status_code in (200, 409)
        first, second, *_ = moves = moves_in(record)
        timed_out = any(
            event["type"] == "table.timed_out"
            for step in record["moves"][: first["number"]]
            for event in step["events"]
        )
        assert (first["by"], timed_out) == (("player", False) if answer.is_success else ("stand-in", True))
        assert (first["seat"], second["seat"]) == (0, 1)
        assert sum(move["by"] == "player" for move in moves) == answer.is_success

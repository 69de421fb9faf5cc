"""The lesson of each game, played through as a browser without JavaScript would."""

import json
from html import unescape

import msgspec
import pytest
from django.utils import translation

from games.display import display_of
from games.engine.values.progress import MoveClock, NoClock
from games.learning.tutorials.attempt import Attempt, Made
from games.models import Match
from games.rules.kakuzu.grid import PEERS, candidates
from games.rules.kakuzu.values import Drew
from games.rules.registry import GAMES
from tests.display import Markup
from tests.matches import Table
from tests.safety.markup import elements

TAUGHT = [game for game in GAMES if display_of(game).tutorial]
OFFER = 'id="learning"'
THINKING_MS = 1500


class Learner:
    def __init__(self, client, time, game, query="", language="en"):
        self.client, self.time, self.url = client, time, f"/learn/{game}/"
        self.headers = {"Accept-Language": language}
        self.html = client.get(self.url + query, headers=self.headers).text

    def having(self, attribute):
        return [attributes for _tag, attributes in elements(self.html) if attribute in attributes]

    def post(self, **button):
        hidden = {one["name"]: one["value"] for one in self.having("type") if one["type"] == "hidden"}
        answer = self.client.post(self.url, hidden | button, headers=self.headers, follow=True)
        assert answer.status_code == 200
        self.html = answer.text

    def play(self, move):
        if not self.moves:
            self.time.passes(seconds=2)
            self.post()
        encoded = msgspec.json.encode(move).decode()
        assert json.loads(encoded) in self.moves
        self.post(move=encoded)

    @property
    def moves(self):
        return [json.loads(one["value"]) for one in self.having("name") if one["name"] == "move"]

    @property
    def pointed(self):
        return [json.loads(one["value"]) for one in self.having("data-pointed")]

    @property
    def verdict(self):
        return self.having("data-verdict")[0]["data-verdict"]

    def reads(self, text):
        return str(text) in unescape(self.html)


def endings(game, exercise, made=()):
    """Every way in which a try can end."""
    now = THINKING_MS * len(made)
    attempt = Attempt(GAMES[game], exercise, made, now)
    if attempt.verdict != "open":
        yield attempt
    for choice in range(len(attempt.legal_moves)):
        yield from endings(game, exercise, (*made, Made(choice, now)))


def solved(game, step):
    exercise = display_of(game).tutorial[step - 1 if step > 0 else step]
    return [attempt for attempt in endings(game, exercise) if attempt.verdict == "right"]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("game", TAUGHT)
def test_a_visitor_plays_the_lesson_through_to_play_now(client, db, time, game, language):
    assert f'href="/learn/{game}/"' in client.get("/").text
    learner = Learner(client, time, game, language=language)
    for exercise in display_of(game).tutorial:
        with translation.override(language):
            task, praise = str(exercise.tasks[0]), str(exercise.praise)
        assert learner.reads(task)
        assert bool(learner.pointed) == exercise.is_guided
        for move in exercise.solutions[0]:
            learner.play(move)
        assert (learner.verdict, learner.moves) == ("right", [])
        assert learner.reads(praise)
        learner.post(go="next")
    assert f"?next=/play/{game}/" in learner.html
    assert not Match.objects.exists()


@pytest.mark.parametrize("game", TAUGHT)
def test_every_solution_is_right_and_every_other_move_is_explained(game):
    for exercise in display_of(game).tutorial:
        attempts = list(endings(game, exercise))
        right = {tuple(attempt.moves) for attempt in attempts if attempt.verdict == "right"}
        assert right == set(map(tuple, exercise.solutions))
        sentences = [*exercise.tasks, exercise.praise]
        for attempt in attempts:
            assert attempt.verdict != "late"
            if attempt.verdict == "wrong":
                sentences.append(exercise.explain(attempt.view_before, attempt.moves[-1]))
        assert all(0 < len(str(sentence)) <= 100 for sentence in sentences)


@pytest.mark.parametrize("game", ["kakuzu", "coloretto", "sticks"])
def test_the_last_exercise_wins_the_match(game):
    for attempt in solved(game, -1):
        own, *others = (
            score * (-1 if attempt.rules.lowest_wins else 1) for score in attempt.rules.scores(attempt.state)
        )
        assert attempt.rules.is_over(attempt.state)
        assert own > max(others)


def test_kakuzus_stones_can_be_proved_and_its_luck_is_as_told():
    for exercise in display_of("kakuzu").tutorial:
        grid, digit, cell = exercise.position.grid, exercise.position.digit, exercise.solutions[0][0].cell
        box = [peer for peer in PEERS[cell] if (peer // 27, peer % 9 // 3) == (cell // 27, cell % 9 // 3)]
        elsewhere = [peer for peer in box if grid[peer] == "." and digit in candidates(grid, peer)]
        assert candidates(grid, cell) == [digit] or not elsewhere
    zeros = [Drew(0, 0) in solved("kakuzu", step)[0].events for step in range(1, 6)]
    assert zeros == [False, False, True, False, False]
    assert solved("kakuzu", 5)[0].state.stones == (41, 40)


def test_colorettos_rows_are_the_best_and_worth_what_is_said():
    gains = {}
    for step in (2, 3, 5):
        exercise = display_of("coloretto").tutorial[step - 1]
        score = {one.moves[0]: one.rules.scores(one.state)[0] for one in endings("coloretto", exercise)}
        assert [max(score, key=score.get)] == exercise.solutions[0]
        gains[step] = max(score.values()) - GAMES["coloretto"].scores(exercise.position)[0]
    assert gains == {2: 5, 3: 3, 5: 7}


def test_the_solutions_of_sticks_are_all_the_cards_that_leave_the_fewest():
    for exercise in display_of("sticks").tutorial:
        attempts = list(endings("sticks", exercise))
        fewest = min(abs(one.state.sticks[0]) for one in attempts)
        assert all((one.verdict == "right") == (abs(one.state.sticks[0]) == fewest) for one in attempts)


def test_kezaos_snail_and_cup_come_as_told():
    for attempt in solved("kezao", 5):
        assert [card.verdict for card in attempt.state.last_throw.cards] == ["slot", "slot", "late_full"]
    assert solved("kezao", 6)[0].state.points == (1, 0)


def test_a_wrong_card_shows_its_cost_and_the_second_try_has_a_hand_that_points(client, db, time):
    learner = Learner(client, time, "kezao", "?step=2")
    assert not learner.pointed
    learner.post(move=json.dumps(learner.moves[1]), **{"move.ms": "812"})
    assert (learner.verdict, learner.moves) == ("wrong", [])
    assert learner.reads("crossed out: blue")
    assert Markup(learner.html).values("href").count("#kezao-drawn") == 3
    learner.post(go="again")
    learner.post(move=json.dumps(*learner.pointed))
    assert learner.verdict == "right"


def test_only_kezaos_last_throw_has_a_clock(client, db, time):
    *untimed, timed = display_of("kezao").tutorial
    assert not any(exercise.is_timed for exercise in untimed)
    learner = Learner(client, time, "kezao")
    time.passes(minutes=10)
    learner.play(untimed[0].solutions[0][0])
    assert learner.verdict == "right"

    learner = Learner(client, time, "kezao", f"?step={len(untimed) + 1}")
    roll, card = timed.solutions[0]
    time.passes(minutes=10)
    learner.play(roll)
    assert learner.reads("Get ready…")
    time.passes(seconds=22)
    learner.post(move=msgspec.json.encode(card).decode())
    assert learner.verdict == "late"


@pytest.mark.parametrize(
    "query",
    ["step=0", "step=x", "step=²", "made=999-0", "made=1.a", "began=-1", "table=../é", "step=1" * 99],
)
def test_a_mangled_address_leads_to_the_first_step(client, db, time, query):
    learner = Learner(client, time, "kezao", f"?{query}")
    assert (learner.verdict, len(learner.pointed)) == ("open", 1)


@pytest.mark.parametrize("move", ["", "[]", '{"type":"play","card":99}', '{"type":"draw"}'])
def test_a_move_that_is_not_on_offer_changes_nothing(client, db, time, move):
    learner = Learner(client, time, "sticks")
    learner.post(move=move)
    assert (learner.verdict, len(learner.moves)) == ("open", 9)


def test_a_game_with_no_lesson_is_offered_none_and_leads_to_its_rules(client, player, monkeypatch):
    monkeypatch.setattr(type(display_of("sticks")), "tutorial", ())
    client.force_login(player)
    assert client.get("/learn/sticks/").url == "/rules/sticks/"
    for url in ("/", "/rules/sticks/", Table("sticks", player, bots=2, clock=NoClock()).url):
        assert "/learn/sticks/" not in client.get(url).text
    assert client.get("/learn/chess/").status_code == 404


def test_a_first_match_offers_the_lesson_until_it_is_done_and_it_leads_back(client, player, time):
    client.force_login(player)
    table = client.post("/play/sticks/").url
    assert OFFER in client.get(table).text
    learner = Learner(client, time, "sticks", f"?step=6&table={Match.objects.get().pk}")
    assert OFFER in client.get(table).text
    learner.post(move=json.dumps(*learner.moves))
    learner.post(go="next")
    assert f'href="{table}"' in learner.html
    assert OFFER not in client.get(table).text


def test_the_waiting_room_offers_the_lesson_but_a_running_clock_does_not(client, player, rival):
    client.force_login(player)
    waiting = Table("kezao", player, free=1)
    assert f'href="/learn/kezao/?table={waiting.id}"' in client.get(waiting.url).text
    assert OFFER not in client.get(Table("kezao", player, rival, clock=MoveClock(60)).url).text
    assert OFFER in client.get(Table("kezao", player, rival, pace="correspondence").url).text

"""Puzzles through their pages, as a visitor and as a player."""

import json
import re
from datetime import date, timedelta
from threading import Event

import msgspec
import pytest
from django.test import Client
from django.urls import reverse
from msgspec.structs import replace

from accounts import limits
from games import tasks
from games.models import PuzzleTry
from games.players import withdrawing
from games.puzzles import trying, workshop
from games.puzzles.making import games_with_puzzles
from games.puzzles.names import Name
from games.puzzles.streaks import streak
from games.rules.kezao.values import Open
from tests.matches import PASSWORD
from tests.puzzles.tries import puzzle_of, store_try, wrong_move
from tests.safety.test_limits import use_up

pytestmark = pytest.mark.usefixtures("db", "time")
TODAY = "2027-01-15"


def send(client, url, stage, move, **fields):
    form = {"stage": stage, "move": msgspec.json.encode(move).decode(), **fields}
    return client.post(url, form, follow=True)


def play(client, game, name=TODAY, wrong=(), before_each=lambda: None):
    url, puzzle = f"/puzzle/{game}/{name}/", puzzle_of(game)
    if game == "kezao":
        send(client, url, "sealed", Open())
    for step in range(len(puzzle.questions)):
        before_each()
        page = send(client, url, step, wrong_move(puzzle, step) if step in wrong else puzzle.answer(step))
    return page


@pytest.mark.parametrize("game", games_with_puzzles())
def test_a_visitor_finds_todays_puzzle_and_only_their_first_try_counts(game, client):
    for page in ("/", f"/rules/{game}/"):
        assert f'href="/puzzle/{game}/"' in client.get(page).text
    assert 'name="move"' in client.get(f"/puzzle/{game}/").text
    assert not PuzzleTry.objects.exists()

    shared = play(client, game, wrong=[0]).context["shared"].splitlines()
    assert shared[1].startswith("✗" + "✓" * (len(puzzle_of(game).questions) - 1))
    assert shared[2].endswith(f"/puzzle/{game}/{TODAY}/")
    again = play(client, game)
    assert again.context["shared"].splitlines() == shared
    assert 'name="move"' not in again.text
    assert again.context["streak"] == 1

    play(Client(), game)
    assert list(PuzzleTry.objects.order_by("pk").values_list("solved", flat=True)) == [False, True]


@pytest.mark.parametrize("game", games_with_puzzles())
def test_a_page_is_the_same_whatever_the_answer_and_whatever_comes_later(game, client):
    puzzle, name = puzzle_of(game), store_try(None, game)
    first = replace(puzzle.questions[0], answer=msgspec.to_builtins(wrong_move(puzzle, 0)))
    other = replace(puzzle, questions=(first, *puzzle.questions[:0:-1]))
    if game == "kezao":
        assert "data-race" not in client.get(name.url).text
        send(client, name.url, "sealed", Open())

    def page():
        return re.sub(r'csrfmiddlewaretoken" value="\w+', "", client.get(name.url, {"lift": 1}).text)

    before = page()
    PuzzleTry.objects.update(puzzle=msgspec.to_builtins(other))
    assert page() == before
    assert "data-advised" not in before


def test_the_answer_gives_the_worth_of_every_move(client):
    puzzle, page = puzzle_of("sticks"), play(client, "sticks", wrong=[0])
    rows = page.context["worths"]["rows"]
    assert [row["name"] for row in rows] == [f"Play {one.move['card']}" for one in puzzle.worths]
    assert [row["is_best"] for row in rows] == [True, False, False]
    assert float(rows[1]["loss"]) >= 1.5
    assert page.text.count("data-advised") == 1


def test_a_lift_is_explained_and_a_form_sent_twice_answers_once(client):
    puzzle, url = puzzle_of("kakuzu"), "/puzzle/kakuzu/"
    page = send(client, url, 0, miss := wrong_move(puzzle, 0))
    assert f"The lit box needs its {puzzle.proofs[0].digit}" in page.text
    send(client, url, 0, miss)
    page = client.post(url, {"stage": 1, "next": ""}, follow=True)
    assert f"Only one stone is sure to hide the {puzzle.proofs[1].digit}" in page.text
    assert len(PuzzleTry.objects.get().answers) == 1


@pytest.mark.parametrize("move", ["", "[]", '{"type": "play", "card": 99}', '{"type": "draw"}'])
def test_what_is_no_move_spends_no_try(client, move):
    page = client.post("/puzzle/sticks/", {"stage": 0, "move": move})
    assert page.status_code == 422
    assert 'name="move"' in page.text
    assert not PuzzleTry.objects.exists()


@pytest.mark.parametrize(
    "path", ["chess", "sticks/2027-01-16", "sticks/2024-12-31", "sticks/easy-0", "chess/more"]
)
def test_what_names_no_puzzle_is_not_found(client, path):
    assert client.get(f"/puzzle/{path}/").status_code == 404


def test_kezao_is_timed_by_the_site_with_penalties_and_keeps_a_best_for_each_level(client, player, time):
    client.force_login(player)
    page = play(client, "kezao", wrong=[3], before_each=lambda: time.jump(seconds=2))
    assert "9 out of 10 · 30.00" in page.text
    assert "A personal best!" in page.text
    assert "A personal best!" not in play(client, "kezao", "normal-1", (), lambda: time.jump(seconds=4)).text
    play(client, "kezao", "easy-1", before_each=lambda: time.jump(seconds=1))
    assert [player.puzzle_tries.best_ms("kezao", level) for level in ("easy", "normal")] == [10_000, 30_000]
    assert player.puzzle_tries.solved_by_game() == {"kezao": 2}


@pytest.mark.parametrize(
    ("measured", "reported", "counted"),
    [
        (900, 700, 700),
        (900, 1, 500),
        (900, 10**30, 900),
        (900, None, 900),
        (100, -5, 0),
        (10**7, None, 60_000),
    ],
)
def test_a_pages_time_is_believed_as_far_as_lag_explains_it(measured, reported, counted):
    assert trying.reaction_ms(measured, reported) == counted


@pytest.mark.parametrize(
    ("days_ago", "length"),
    [([], 0), ([0, 1, 2], 3), ([0, 2, 4], 3), ([2, 3], 2), ([3, 4], 0), ([0, 3, 4], 1)],
)
def test_a_streak_survives_one_day_off_but_not_two(days_ago, length):
    today = date(2027, 1, 15)
    assert streak([today - timedelta(days=ago) for ago in days_ago], today) == length


def test_a_seed_depends_on_the_site_the_game_and_the_name(settings):
    names = [
        Name("kezao", date(2027, 1, 1)),
        Name("kezao", date(2027, 1, 2)),
        Name("sticks", date(2027, 1, 1)),
    ]
    seeds = {name.seed for name in names}
    settings.SECRET_KEY = "another site"
    assert len(seeds | {name.seed for name in names}) == 6


def test_more_leads_to_the_first_unfinished_puzzle_and_the_archive_marks_the_days(client):
    assert client.get("/puzzle/sticks/more/?level=hard").url == "/puzzle/sticks/hard-1/"
    play(client, "sticks", "hard-1")
    assert client.get("/puzzle/sticks/more/?level=hard").url == "/puzzle/sticks/hard-2/"
    play(client, "sticks", "2027-01-03")
    month = client.get("/puzzle/sticks/archive/?month=nonsense").text
    assert 'class="right" href="/puzzle/sticks/2027-01-03/"' in month
    assert f"/{TODAY}/" in month
    assert "2027-01-16" not in month
    assert "/2025-01-31/" in client.get("/puzzle/sticks/archive/?month=0001-01").text


def test_tries_follow_a_login_are_downloaded_and_go_with_the_account(client, player):
    store_try(player, "sticks", Name("sticks", date(2027, 1, 15)))
    play(client, "sticks")
    play(client, "kakuzu")
    client.post("/accounts/login/", {"login": "ana", "password": PASSWORD})
    data = json.loads(b"".join(client.get(reverse("download_data")).streaming_content))
    assert [(one["game"], one["solved"]) for one in data["puzzles"]] == [("sticks", False), ("kakuzu", True)]
    withdrawing.erase(player.pk)
    assert not PuzzleTry.objects.exists()


def test_only_a_visitor_who_stays_away_is_forgotten(client, player, time):
    store_try(player, "sticks")
    play(Client(), "sticks")
    play(client, "sticks")
    time.jump(days=91)
    play(client, "sticks", "easy-1")
    tasks.tidy()
    assert PuzzleTry.objects.count() == 3
    assert client.get("/puzzle/sticks/").context["solved"] == 2


def test_a_puzzle_that_is_not_ready_holds_no_request_and_is_made_once(client, bench, monkeypatch):
    go, calls = Event(), []
    monkeypatch.setattr(
        bench.child, "run", lambda *call: calls.append(call) or (go.wait() and puzzle_of("kezao"))
    )
    monkeypatch.setattr(workshop, "PATIENCE_SECONDS", 0)
    polling = {"HX-Request": "true"}
    assert "One moment" in client.get("/puzzle/kezao/").text
    assert client.get("/puzzle/kezao/", headers=polling).status_code == 204
    go.set()
    monkeypatch.setattr(workshop, "PATIENCE_SECONDS", 60)
    assert client.get("/puzzle/kezao/", headers=polling)["HX-Refresh"] == "true"
    assert len(calls) == 1


def test_the_limits_refuse_new_work_but_never_todays_page(client):
    use_up(limits.NEW_PUZZLES, "127.0.0.1")
    assert client.get("/puzzle/sticks/easy-1/").status_code == 429
    assert client.get("/puzzle/sticks/").status_code == 200
    use_up(limits.PUZZLE_TRIES, "127.0.0.1")
    page = play(client, "sticks")
    assert page.status_code == 429
    assert "Your network has begun many puzzles." in page.text

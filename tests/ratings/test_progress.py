from statistics import median

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.guests import make_guest
from accounts.models import User
from games.models import Match, Move, PuzzleTry, Seat
from games.ratings.progress import progress_of
from games.rules.kezao.cards import DECK
from tests.finished import store_finished
from tests.matches import Table


def against_bots(user, level, rank, score=10, game="coloretto", bots=2, cut_short=False, **terms):
    table = Table(game, user, bots=bots, level=level, **terms)
    table.resign(user)
    Seat.objects.filter(match=table.id, user=user).update(rank=rank, score=score)
    if not cut_short:
        Match.objects.filter(pk=table.id).update(progress=table.match.progress | {"forfeits": []})
    return table


def progress(viewer, person=None, game="coloretto"):
    return next(each for each in progress_of(viewer, person or viewer) if each.rules.key == game)


def wins(each):
    return [(level.won, level.played) for level in each.levels]


def test_wins_count_once_a_match_and_lead_to_the_next_level(player, client):
    assert progress(player).next_level.level == "easy"
    for level, rank in ("easy", 1), ("easy", 2), ("hard", 3):
        against_bots(player, level, rank)
    each = progress(player)
    assert (each.played, each.won, wins(each)) == (3, 1, [(1, 2), (0, 0), (0, 1)])
    client.force_login(player)
    assert 'name="level" value="normal"' in client.get("/players/ana/").text
    against_bots(player, "hard", 1)
    assert "Play again: Hard" in client.get("/progress/").text


def test_best_scores_compare_like_with_like_and_need_a_whole_match(player):
    for score in (20, 31):
        against_bots(player, "easy", 1, score)
    against_bots(player, "easy", 1, -4, bots=1, options={"table": "grey"})
    against_bots(player, "easy", 3, 99, cut_short=True)
    assert [(best.score, best.terms) for best in progress(player).best_scores] == [
        (31, "3 players"),
        (-4, "2 players · Scoring table: Grey: 1, 4, 8, 7, 6, 5"),
    ]
    *_, stopped = [against_bots(player, "easy", 1, score, "sticks") for score in (9, 5, 0)]
    ending = {"tournament": "cup", "recent": [{"event": {"type": "table.round_ended"}}]}
    Match.objects.filter(pk=stopped.id).update(progress=stopped.match.progress | ending)
    assert [best.score for best in progress(player, game="sticks").best_scores] == [5]


def test_others_count_no_private_match_and_get_no_button(player, outsider, client):
    against_bots(player, "hard", 1, 50)
    against_bots(player, "easy", 1, 12, public=True)
    each = progress(outsider, player)
    assert (each.played, wins(each), each.best_scores[0].score) == (1, [(1, 1), (0, 0), (0, 0)], 12)
    client.force_login(outsider)
    assert 'name="level"' not in client.get("/players/ana/").text


def test_puzzles_count_once_solved(player, rival):
    for user, name, solved in (player, "a", True), (player, "b", False), (rival, "a", True):
        PuzzleTry.objects.create(user=user, game="sticks", name=name, solved=solved)
    assert [progress(player, game=game).puzzles_solved for game in ("sticks", "kezao")] == [1, 0]


def test_a_guest_sees_their_own_progress_with_no_link_that_refuses_them(player, client):
    guest = make_guest("Léa")
    against_bots(guest, "easy", 1)
    Table("kakuzu", player, guest).resign(player)
    client.force_login(guest)
    assert all('href="/progress/"' in client.get(url).text for url in ("/", "/settings/", "/history/"))
    page = client.get("/progress/").text
    assert "Next to try: Normal" in page
    assert ("/leaderboard/" in page, "/players/" in page) == (False, False)


def test_the_chart_has_the_times_of_first_cards_that_fit(db, time, client, outsider):
    match_id = store_finished("kezao")
    person = User.objects.get(seats__match=match_id, seats__position=0)
    times = []
    for events in Move.objects.values_list("events", flat=True):
        for outcome in (event["outcome"] for event in events if event["type"] == "throw_closed"):
            for judged in [judged for judged in outcome["cards"] if judged["seat"] == 0][:1]:
                card, rule = DECK[judged["card"]], outcome["rule"]
                colours = set(card.colours)
                if card.joker or (colours >= set(rule["with"]) and not colours & set(rule["without"])):
                    times.append(judged["ms"])
    [charted] = progress(person, game="kezao").times.matches
    assert (charted.usual, charted.best) == (round(median(times)), min(times))
    client.force_login(person)
    assert "The usual reaction time went from" in client.get("/progress/").text
    Match.objects.update(public=False)
    assert progress(outsider, person, "kezao").times is None


@pytest.mark.parametrize("url", ["/history/", "/players/ana/"])
def test_a_past_match_shows_its_rivals_and_scores(player, client, url):
    table = against_bots(player, "hard", 3, -7)
    Seat.objects.filter(match=table.id, position=1).update(score=38)
    client.force_login(player)
    page = client.get(url).text
    assert f"{table.seen().seats[1].name} <small>(Hard)</small>" in page
    assert page.index("<b>38</b>") < page.index("<b>−7</b>")


def test_more_matches_take_no_more_statements(player):
    def statements():
        with CaptureQueriesContext(connection) as captured:
            progress_of(player, player)
        return len(captured)

    against_bots(player, "easy", 1, game="kezao")
    few = statements()
    for game in ("kezao", "sticks", "kakuzu", "coloretto"):
        against_bots(player, "normal", 1, game=game)
    assert statements() == few

import re
from html import unescape

import pytest

from games.models import Match, Pace
from games.reviews.score_chart import BOTTOM, LEFT, RIGHT, TOP, chart_of
from games.rules.registry import GAMES
from tests.matches import Table
from tests.safety.markup import inline_code
from tests.specimens import disguised

PAGES = ("replay/", "replay/moment/", "fair/", "record/")


def moment(client, match, move, seat):
    answer = client.get(f"{match.url}replay/moment/", {"move": move, "seat": seat})
    assert answer.status_code == 200
    return answer.text


def link(page, name):
    return unescape(re.search(f'id="{name}"[^>]* href="([^"]+)"', page)[1])


@pytest.mark.parametrize(
    ("game", "pace"), [*((game, Pace.LIVE) for game in GAMES), ("kezao", Pace.CORRESPONDENCE)]
)
def test_every_move_shows_and_none_can_be_made(game, pace, finished, client):
    match = finished(game, pace=pace)
    for move in range(match.steps):
        seat = (0, "all", 1)[move % 3]
        page = moment(client, match, move, seat)
        assert 'id="board"' in page
        assert not re.search(r'<button[^>]* name="move"|\bNone\b', page)
    assert "The match is over." in page
    assert inline_code(client.get(f"{match.url}replay/?seat=all").text) == []


@pytest.mark.parametrize("game", GAMES)
def test_a_seats_view_keeps_its_secrets_and_face_up_has_none(game, finished, client):
    match = finished(game, 3)
    before = {seat: moment(client, match, 2, seat) for seat in (0, "all")}
    for step in match.moves.all():
        match.moves.filter(pk=step.pk).update(state=disguised(game, step.state))
    assert moment(client, match, 2, 0) == before[0]
    assert moment(client, match, 2, "all") != before["all"]


def test_a_seat_is_shown_with_the_hand_that_it_held_then(finished, client):
    match = finished("sticks")
    hands = match.moves.get(number=4).state["hands"]
    for seat, hand in enumerate(hands):
        assert [
            int(card) for card in re.findall(r"sticks-held-(\d+)", moment(client, match, 4, seat))
        ] == hand


def test_a_sealed_card_shows_to_its_player_and_face_up_but_not_to_a_rival(finished, client):
    match = finished("kezao", pace=Pace.CORRESPONDENCE)
    step = next(step for step in match.moves.all() if [event["type"] for event in step.events] == ["played"])
    for seat, shows in ((step.seat, True), ("all", True), (1 - step.seat, False)):
        page = moment(client, match, step.number, seat)
        assert ("plays a card" in page, f'kezao-laid-{step.move["card"]}"' in page) == (shows, shows)


@pytest.mark.parametrize("path", PAGES)
def test_nobody_looks_back_before_the_end(path, client, player, rival, outsider):
    table = Table("kakuzu", player, rival, public=True)
    for pause in (lambda: None, lambda: table.agree("pause")):
        pause()
        for user in (player, outsider):
            client.force_login(user)
            answer = client.get(table.url + path)
            assert (answer.status_code, "once it is over" in answer.text) == (409, True)


@pytest.mark.parametrize("path", PAGES)
def test_an_outsider_looks_back_only_on_a_public_match(path, client, player, rival, outsider):
    table = Table("kakuzu", player, rival)
    table.resign(player)
    client.force_login(outsider)
    assert client.get(table.url + path).status_code == 404
    Match.objects.update(public=True)
    assert client.get(table.url + path).status_code == 200


def test_a_table_that_never_began_has_no_replay_and_offers_none(client, player):
    table = Table("kakuzu", player, free=1)
    table.resign(player)
    client.force_login(player)
    assert "never began" in client.get(f"{table.url}replay/").text
    assert "replay/" not in client.get(table.url).text + client.get("/history/").text


def test_a_seat_shows_as_forfeited_only_from_then_on(client, player, rival):
    table = Table("kakuzu", player, rival)
    table.move(table.people[table.seen().waiting_on[0]])
    table.resign(rival)
    client.force_login(player)
    assert ["forfeited" in moment(client, table, move, 0) for move in range(4)] == [False, False, True, True]


@pytest.mark.parametrize("query", ["move=9999", "move=-1", "move=x", "move=", "seat=3", "seat=%00", "seat=²"])
def test_a_move_or_a_seat_that_there_is_not_gets_a_sentence(query, finished, client):
    answer = client.get(f"{finished('sticks').url}replay/?{query}")
    assert (answer.status_code, "This match has no such" in answer.text) == (404, True)


def test_with_javascript_off_autoplay_goes_from_page_to_page_and_stops_at_the_end(finished, client):
    match = finished("sticks")
    page = client.get(f"{match.url}replay/?move={match.steps - 4}&seat=2").text
    assert "refresh" not in page
    url, visited = link(page, "autoplay"), []
    while url:
        visited.append(link(page := client.get(url).text, "here"))
        url = (found := re.search(r'refresh" content="\d+; url=([^"]+)', page)) and unescape(found[1])
    assert visited == [f"{match.url}replay/?move={match.steps - back}&seat=2" for back in (3, 2, 1)]


@pytest.mark.parametrize("game", GAMES)
def test_the_chart_ends_at_the_result(game, finished, client):
    match = finished(game)
    chart = client.get(f"{match.url}replay/").context["chart"]
    assert [line["score"] for line in chart["lines"]] == [seat.score for seat in match.seats.all()]
    assert len(chart["changes"]) > 1


def test_the_chart_has_round_levels_that_hold_every_score():
    chart = chart_of([(0, [0]), (5, [-7]), (10, [33])], 10, ["ana"])
    assert [score for score, _ in chart["levels"]] == [-10, 0, 10, 20, 30, 40]
    levels = dict(chart["levels"])
    assert (levels[-10], levels[40]) == (BOTTOM, TOP)
    assert chart["lines"][0]["path"].startswith(f"M{LEFT:.1f} {levels[0]}H{(LEFT + RIGHT) / 2}V")


def test_the_chart_is_drawn_alike_in_french_where_a_decimal_has_a_comma(finished, client):
    url = f"{finished('sticks').url}replay/?move=5"
    english, french = (
        client.get(url, headers={"Accept-Language": language}).text for language in ("en", "fr")
    )
    geometry = re.compile(r' (?:d|x|y|transform|data-cursor)="([^"]*)"')
    assert "Coup suivant" in french
    assert geometry.findall(french) == geometry.findall(english)

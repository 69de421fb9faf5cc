import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.guests import make_guest
from accounts.models import User
from games.chat import blocking
from games.models import Match, Rating, Seat
from games.moderation import matches, people
from games.moderation.interventions import Intervention
from games.players import withdrawing
from games.ratings.chart import BOTTOM, LEFT, RIGHT, TOP, LineChart
from games.tables import opening
from tests.ratings.matches import won_by

BOARD = "/leaderboard/coloretto/"


@pytest.fixture
def see(client):
    def see(viewer, url):
        client.force_login(viewer)
        return client.get(url)

    return see


def leaders(page):
    return [rating.user.name for rating in page.context["page"]]


def tallies(page):
    return {each.rival.name: (each.ahead, each.level, each.behind) for each in page.context["rivals"]}


def test_the_leaderboard_ranks_settled_ratings_and_lists_provisional_ones_after(player, rival, third, see):
    won_by(third, player, rival)
    assert leaders(see(player, BOARD)) == ["cleo", "ana", "ben"]
    Rating.objects.exclude(user=third).update(matches=10)
    page = see(player, "/leaderboard/")
    assert leaders(page) == ["ana", "ben", "cleo"]
    assert re.findall(r'<td class="place">(.)', page.text) == ["1", "2", "–"]
    assert leaders(see(player, "/leaderboard/sticks/")) == []
    assert see(player, "/leaderboard/chess/").status_code == 404


def test_a_profile_has_history_a_chart_in_words_and_head_to_head(player, rival, third, moderator, see):
    played = [won_by(player, rival), won_by(rival, player, third, rated=False, game="sticks")]
    drawn, annulled = won_by(player, third, rated=False), won_by(third, player)
    Seat.objects.filter(match=drawn.id).update(rank=1)
    matches.annul(Intervention(moderator, "Cheating"), annulled.id)

    page = see(player, "/players/Ana/")

    assert {sight.id for sight, *_ in page.context["history"]} == {table.id for table in (*played, drawn)}
    assert "1053 (+53)" in page.text
    assert "The rating went from 1000 to 1053." in page.text
    assert tallies(page) == {"ben": (1, 0, 1), "cleo": (1, 1, 0)}


def test_a_private_match_shows_only_to_those_who_played_in_it(player, rival, third, outsider, see):
    public, private = won_by(player, third, public=True), won_by(player, rival)

    page = see(outsider, "/players/ana/")
    assert public.id in page.text
    assert private.id not in page.text
    assert tallies(page) == {"cleo": (1, 0, 0)}
    assert len(page.context["ratings"][0]["changes"]) == 1

    page = see(rival, "/players/ana/")
    assert private.id in page.text
    assert tallies(page) == {"ben": (1, 0, 0), "cleo": (1, 0, 0)}


HIDING = {
    "private": lambda ben, dan, mia: User.objects.filter(pk=ben.pk).update(private_profile=True),
    "blocked": lambda ben, dan, mia: blocking.block(dan.pk, ben.pk),
    "blocking": lambda ben, dan, mia: blocking.block(ben.pk, dan.pk),
    "banned": lambda ben, dan, mia: people.ban(Intervention(mia, "Rude"), ben.pk),
    "deleted": lambda ben, dan, mia: withdrawing.erase(ben.pk),
}


@pytest.mark.parametrize("why", HIDING)
def test_somebody_hidden_is_on_no_leaderboard_and_no_profile(player, rival, outsider, moderator, see, why):
    table = won_by(player, rival, public=True)
    assert ">ben<" in see(outsider, "/players/ana/").text

    HIDING[why](rival, outsider, moderator)

    assert leaders(see(outsider, BOARD)) == ["ana"]
    page = see(outsider, "/players/ana/")
    assert (tallies(page), table.id in page.text) == ({}, False)
    hidden, unknown = see(outsider, "/players/ben/"), see(outsider, "/players/nobody%00/")
    assert (hidden.status_code, hidden.context["message"]) == (404, unknown.context["message"])


def test_a_private_player_sees_their_own_figures_and_even_their_rival_does_not(player, rival, see, client):
    table = won_by(player, rival, public=True)
    client.force_login(rival)
    settings = {"confirming": "never", "mail_mode": "never", "digest_hour": 18, "private_profile": "on"}
    client.post("/settings/", settings)

    assert "947" in see(rival, "/players/ben/").text
    assert leaders(see(rival, BOARD)) == ["ana", "ben"]
    assert tallies(see(player, "/players/ana/")) == {}
    assert "/players/ben/" not in see(player, table.url).text
    assert "/players/ana/" in see(rival, table.url).text


def test_a_guest_is_not_shown_to_strangers_even_at_a_public_table(player, outsider, see):
    won_by(player, make_guest("Léa"), rated=False, public=True)
    assert "Léa" not in see(outsider, "/players/ana/").text
    assert "Léa" in see(player, "/players/ana/").text


def test_a_profile_follows_a_new_name_and_the_old_one_leads_nowhere(player, rival, see):
    won_by(player, rival)
    rival.take_name("Benoît")
    assert tallies(see(player, "/players/ana/")) == {"Benoît": (1, 0, 0)}
    assert see(player, "/players/Beno%C3%AEt/").status_code == 200
    assert see(player, "/players/ben/").status_code == 404


@pytest.mark.parametrize("url", [BOARD, "/players/ana/"])
def test_more_matches_and_rivals_take_no_more_statements(player, rival, third, outsider, client, url):
    def statements():
        client.get(url)
        with CaptureQueriesContext(connection) as captured:
            client.get(url)
        return len(captured)

    client.force_login(player)
    won_by(player, rival)
    few = statements()
    for other in (rival, third, outsider):
        won_by(other, player)
    assert statements() == few


@pytest.mark.parametrize("points", [[1000, 1000], [0, 1053, 2400], [1050, 949]])
def test_a_chart_stays_in_its_box(points):
    assert all(LEFT <= x <= RIGHT and TOP <= y <= BOTTOM for x, y in LineChart(points).dots)


def test_equal_ratings_share_a_rank_even_across_pages(player, rival, third, see, monkeypatch):
    won_by(third, player, rival)
    for user, mu in (player, 30.001), (rival, 30), (third, 20):
        Rating.objects.filter(user=user).update(matches=10, mu=mu)
    monkeypatch.setattr("games.ratings.views.LEADERS_PAGE", 1)
    pages = "".join(see(player, f"{BOARD}?page={number}").text for number in (1, 2, 3))
    assert re.findall(r'<td class="place">(.)', pages) == ["1", "1", "3"]


def test_a_rematch_leaves_the_date_and_the_place_of_the_old_match(player, rival, see, time):
    old, ended = won_by(player, rival), timezone.now()
    time.passes(days=2)
    newer = won_by(rival, player)
    time.passes(days=2)
    opening.rematch(old.id, player.pk)
    history = see(rival, "/players/ana/").context["history"]
    assert [sight.id for sight, _seat, _when in history] == [newer.id, old.id]
    assert history[1][2].date() == ended.date()
    assert [match.id for match in Match.objects.played_by(player.pk)] == [newer.id, old.id]

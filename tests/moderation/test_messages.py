"""What players and moderators are told of an action, and for how long."""

import re
from uuid import uuid4

import pytest
from django.utils.html import strip_tags

from games.models import ChatLine
from games.moderation import matches
from games.moderation.interventions import Intervention
from games.players import withdrawing
from tests.matches import Table

LOG = "/admin/games/deed/"


@pytest.fixture
def table(player, rival):
    return Table("coloretto", player, rival)


@pytest.fixture
def ruling(moderator):
    return Intervention(moderator, "The bell rang")


@pytest.fixture
def page(client):
    def page(user, url):
        client.force_login(user)
        return client.get(url)

    return page


def words(page):
    return " ".join(re.sub("[\u2068\u2069]", "", strip_tags(page.text)).split())


def notices(page):
    return [text for _message, text in page.context["unread"]]


def test_the_newest_notices_show_first_and_the_others_wait(table, moderator, player, page, client):
    for number in range(1, 5):
        matches.give_time(Intervention(moderator, f"No. {number}"), table.id, 60)
    assert [text[-1] for text in notices(page(player, "/"))] == ["4", "3", "2"]
    client.post("/messages/", {"read": player.unread.last().pk})
    assert [text[-1] for text in notices(page(player, "/"))] == ["3", "2", "1"]


@pytest.mark.parametrize("sequel", [matches.resume, matches.end, matches.cancel])
def test_word_of_a_pause_goes_when_the_pause_does(table, ruling, player, third, page, sequel):
    other = Table("sticks", player, third, bots=1)
    matches.pause(Intervention(ruling.moderator, "Elsewhere"), other.id)
    matches.pause(ruling, table.id)
    sequel(ruling, table.id)
    paused = [text for text in notices(page(player, table.url)) if "paused" in text]
    assert paused == ["A moderator paused the match. Reason: Elsewhere"]


def test_word_of_a_pause_goes_when_the_players_end_the_match(table, ruling, player, rival, page):
    matches.pause(ruling, table.id)
    table.resign(rival)
    assert notices(page(player, "/")) == []


def test_a_replaced_player_is_told_and_a_stranger_is_not(table, ruling, player, third, outsider, page):
    for _ in range(3):
        matches.give_time(ruling, table.id, 60)
    matches.hand_over(ruling, table.id, 0, third)
    theirs = page(player, table.url)
    assert "Your seat at this table was handed to somebody else." in words(theirs)
    assert notices(theirs)[0] == "Your seat at a table was handed to somebody else. Reason: The bell rang"
    assert page(outsider, table.url).context["message"] == page(outsider, "/tables/none/").context["message"]


def test_a_player_who_was_removed_before_the_start_is_told(ruling, player, rival, page):
    table = Table("coloretto", player, rival, free=1)
    matches.remove(ruling, table.id, 1)
    assert "You were removed from this table." in words(page(rival, table.url))


def test_the_log_says_who_received_a_seat_while_they_have_an_account(table, ruling, third, moderator, page):
    matches.hand_over(ruling, table.id, 0, third)
    matches.hand_over(ruling, table.id, 1)
    for url in (LOG, f"/admin/games/match/{table.id}/change/"):
        assert "Seat 1, handed to cleo" in words(page(moderator, url))
        assert "Seat 2, handed to a bot" in words(page(moderator, url))
    withdrawing.erase(third.pk)
    assert "Seat 1, handed to Former player" in words(page(moderator, LOG))


def test_an_annulled_match_is_not_called_cancelled(table, ruling, player, rival, moderator, page):
    table.resign(rival)
    matches.annul(ruling, table.id)
    for user, url in ((player, table.url), (moderator, f"/admin/games/match/{table.id}/change/")):
        assert "The result of this match was annulled." in words(page(user, url))
        assert "was cancelled" not in words(page(user, url))


def test_a_cancelled_match_is_not_called_annulled(table, ruling, player, page):
    matches.cancel(ruling, table.id)
    assert "This table was cancelled." in words(page(player, table.url))


def test_hiding_a_line_shows_it_to_the_moderator_and_its_author_only(
    table, player, rival, moderator, page, client
):
    line = ChatLine.objects.create(match=table.match, author=rival, text="a <turnip>")
    url, quoted = f"/admin/games/match/{table.id}/act/hide/", "a &lt;turnip&gt;"
    assert quoted in page(moderator, f"{url}?line={line.pk}").text
    client.post(url, {"line": line.pk, "reason": "Unkind", "ticket": uuid4()})
    assert quoted in page(moderator, LOG).text
    assert quoted in page(rival, "/").text
    assert "turnip" not in page(player, table.url).text


def test_a_line_is_hidden_only_from_its_own_match(table, player, rival, moderator, page):
    line = ChatLine.objects.create(match=table.match, author=rival, text="turnip")
    other = Table("kakuzu", player, rival)
    assert "turnip" not in page(moderator, f"/admin/games/match/{other.id}/act/hide/?line={line.pk}").text

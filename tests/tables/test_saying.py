"""The site says what will happen, and what did."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from games.display import words
from games.display.headline import headline
from games.engine.commands.hosting import SendAway
from games.engine.commands.joining import Leave
from games.engine.commands.playing import Decline, Propose
from games.engine.commands.rulings import Pause
from games.engine.values.progress import BankClock, MoveClock, NoClock, Wish
from games.models import Match, Tournament
from games.moderation import matches
from games.moderation.interventions import Intervention
from games.play.change import change
from games.players.withdrawing import erase
from games.tables import opening, seating
from games.tables.terms import Terms
from tests.matches import Table

STAND_IN, EMPTY_BANK = "the stand-in, a bot, plays it for you", "runs out, you forfeit the match"
STAYING_AWAY = "If you are still away at the end, you forfeit."
FORMS = {
    "/new/kakuzu/": {"seats": 2, "bots": 0},
    "/tournaments/new/": {"name": "Cup", "games": "kakuzu", "format": "swiss", "table_size": 2, "rounds": 1},
}


def browser_of(user):
    browser = Client()
    browser.force_login(user)
    return browser


def last_line(table):
    sight = table.seen()
    return list(words.tell(sight.recent, sight))[-1].text


@pytest.mark.parametrize("url", FORMS)
def test_a_form_takes_just_the_clocks_that_it_offers_for_the_pace(player, url):
    browser = browser_of(player)
    page = browser.get(url).text
    assert STAND_IN in page
    assert EMPTY_BANK in page
    groups = re.findall(r'(?s)data-suits="(\w+)">(.*?)</optgroup>', page)
    assert len(groups) == 4
    for pace, options in groups:
        keys = re.findall(r'value="(.*?)"', options)
        assert len({key.partition("-")[0] for key in keys}) == 1
        assert {int(key.partition("-")[2]) > 3600 for key in keys} == {pace == "correspondence"}
        before = Match.objects.count() + Tournament.objects.count()
        other = "live" if pace == "correspondence" else "correspondence"
        refused = browser.post(url, FORMS[url] | {"pace": other, "clock": keys[0]})
        assert "Choose another clock, or pace." in refused.text
        suited = {"pace": pace, "clock": keys[0], "name": keys[0]}
        assert browser.post(url, FORMS[url] | suited).status_code == 302
        assert Match.objects.count() + Tournament.objects.count() == before + 1


def test_a_program_can_still_have_any_clock_at_any_pace(player):
    terms = Terms("kakuzu", 2, pace="correspondence", clock=MoveClock(15))
    assert opening.open_table(player.pk, terms).clock == MoveClock(15)


@pytest.mark.parametrize(
    ("terms", "said"),
    [
        ({"clock": MoveClock(86400)}, {STAND_IN}),
        ({"clock": MoveClock(86400), "rated": True, "starter": None}, {STAND_IN, STAYING_AWAY}),
        ({"clock": BankClock(86400)}, {EMPTY_BANK}),
        ({"clock": NoClock()}, set()),
    ],
)
def test_the_invitation_and_the_table_say_what_a_timeout_does(player, rival, client, terms, said):
    table = Table("kakuzu", player, free=1, pace="correspondence", **terms)
    pages = [client.get(f"/join/{table.invite}/"), browser_of(player).get(table.url)]
    table.join(rival)
    for page in [*pages, browser_of(rival).get(table.url)]:
        assert {one for one in (STAND_IN, EMPTY_BANK, STAYING_AWAY) if one in page.text} == said


def test_a_tournaments_invitation_says_it_for_each_kind_of_clock(player, client):
    form = FORMS["/tournaments/new/"] | {"games": ["kakuzu", "kezao"], "rounds": 2}
    browser_of(player).post("/tournaments/new/", form | {"pace": "live", "clock": "bank-600"})
    page = client.get(reverse("tournament_invitation", args=[Tournament.objects.get().invite])).text
    assert all(one in page for one in (STAND_IN, EMPTY_BANK, STAYING_AWAY))


@pytest.fixture
def invited(player, rival, third):
    table = Table("sticks", player, third, free=1)
    seating.invite(table.id, player.pk, "ben")
    return table


def test_only_the_host_sees_who_declined_and_only_until_they_are_invited_again(invited, player, rival, third):
    change(invited.id, Leave(rival.pk))
    assert "ben has declined your invitation." in browser_of(player).get(invited.url).text
    assert not invited.seen(third).declined_by
    seating.invite(invited.id, player.pk, "ben")
    assert not invited.seen().declined_by


def test_leaving_or_being_removed_is_not_declining(invited, player, third):
    change(invited.id, SendAway(player.pk, 2, invited.seen().version))
    change(invited.id, Leave(third.pk))
    assert not invited.seen().declined_by


def test_the_name_of_somebody_who_declined_goes_with_their_account(invited, rival):
    invited.resign(rival)
    assert invited.seen().declined_by == ["ben"]
    erase(rival.pk)
    assert "declined" not in invited.match.progress


def test_a_cancelled_rematch_leaves_no_button(player, rival, django_capture_on_commit_callbacks):
    table = Table("kakuzu", player, rival)
    table.resign(rival)
    offered, browser = opening.rematch(table.id, player.pk), browser_of(rival)
    assert "Join the rematch" in browser.get(table.url).text
    version = table.seen(rival).version
    with django_capture_on_commit_callbacks(execute=True):
        change(offered.id, Leave(player.pk))
    assert "Join the rematch" not in browser.get(table.url).text
    assert table.seen(rival).version > version
    again = opening.rematch(table.id, rival.pk)
    assert table.seen(player).rematch == again.id


@pytest.mark.parametrize(
    ("who", "line"),
    [
        (0, "ana withdraws the proposal."),
        (1, "ben no longer agrees, so the proposal is dropped."),
        (2, "cleo would rather not."),
    ],
)
def test_withdrawing_is_not_logged_as_a_refusal(player, rival, third, who, line):
    table = Table("sticks", player, rival, third)
    for user in (player, rival):
        change(table.id, Propose(user.pk, Wish.PAUSE))
    change(table.id, Decline(table.people[who].pk))
    assert last_line(table) == line


@pytest.mark.parametrize(("by_organiser", "who"), [(True, "The organiser"), (False, "A moderator")])
def test_the_headline_says_who_paused(player, rival, by_organiser, who):
    table = Table("kakuzu", player, rival)
    change(table.id, Pause(by_organiser=by_organiser))
    assert headline(table.seen()) == f"{who} paused the match."


def test_the_desks_lists_tell_an_annulled_match_from_a_cancelled_one(player, rival, moderator):
    annulled, cancelled = (Table("kakuzu", player, rival) for _table in range(2))
    annulled.resign(rival)
    matches.annul(Intervention(moderator, "Cheating"), annulled.id)
    matches.cancel(Intervention(moderator, "Asked for"), cancelled.id)
    desk = browser_of(moderator)
    listed = re.findall(r'field-standing">(\w+)', desk.get("/admin/games/match/").text)
    theirs = re.findall(r"Kakuzu</a> (\w+)", desk.get(f"/admin/accounts/user/{player.pk}/change/").text)
    assert sorted(listed) == sorted(theirs) == ["Annulled", "Cancelled"]

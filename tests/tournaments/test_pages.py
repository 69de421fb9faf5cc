"""What players and organisers do on a tournament's pages."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.guests import make_guest
from accounts.models import Site
from games.models import Group, Match, Tournament
from games.tournaments import rounds, running
from tests.matches import Table
from tests.tournaments.cup import Cup, crowd

FORM = {"name": "Cup", "games": ["kakuzu"], "format": "swiss", "table_size": 4, "rounds": 4, "pace": "live"}


def browser_of(user):
    browser = Client()
    browser.force_login(user)
    return browser


@pytest.fixture
def organiser(player):
    return browser_of(player)


def test_a_double_click_opens_one_tournament_with_the_terms_that_were_chosen(organiser):
    chosen = FORM | {"games": ["sticks", "kakuzu"], "minutes": 20, "kakuzu_mode": 1, "by_hand": "on"}
    first, second = (organiser.post("/tournaments/new/", chosen) for _click in range(2))
    cup = Tournament.objects.get()
    assert first.url == second.url == cup.get_absolute_url()
    assert (cup.round_length, cup.starts_rounds) == (timedelta(minutes=20), False)
    assert cup.options == {"kakuzu": {"mode": "same_digit"}, "sticks": {}}
    assert "Cup" in organiser.get("/").text


def test_a_refused_form_says_why_and_keeps_what_was_typed(organiser):
    page = organiser.post("/tournaments/new/", FORM | {"name": "Coupe d’été", "rounds": 99}).text
    assert 'value="Coupe d’été"' in page
    assert "less than or equal to 30" in page
    assert not Tournament.objects.exists()


@pytest.mark.parametrize("joining", ["anyone", "invited"])
def test_a_visitor_joins_as_a_guest_by_the_link(player, client, joining):
    Site.objects.update_or_create(pk=Site.current().pk, defaults={"joining": joining})
    cup = Cup(player)
    link = f"/tournaments/join/{cup.invite}/"
    assert "Your name" in client.get(link).text
    page = client.post(reverse("become_guest"), {"name": "Mamie", "next": link}, follow=True)
    assert page.request["PATH_INFO"] == cup.url
    assert [entry.user.plain_name for entry in cup.tournament.entries.all()] == ["Mamie"]


def test_a_rated_tournament_offers_no_guests_place_and_shows_a_guest_the_way_to_an_account(player, client):
    link = f"/tournaments/join/{Cup(player, rated=True).invite}/"
    assert "Your name" not in client.get(link).text
    assert "Make an account" in browser_of(make_guest("Mamie")).post(link).text


def test_once_check_in_is_open_only_those_who_answer_get_a_table(organiser, player):
    here, also_here, ticked, absent = four = crowd(4)
    cup = Cup(player, *four, by_program=False, table_size=4)
    organiser.post(f"{cup.url}check-in/")
    assert "Say that you are here" in browser_of(absent).get(cup.url).text
    for user in (here, also_here):
        browser_of(user).post(f"/tournaments/join/{cup.invite}/")
    # The organiser opened the list before the others answered.
    organiser.post(f"{cup.url}players/", {"player": [ticked.pk], "was_in": ""})
    organiser.post(f"{cup.url}start/", {"round": 1})
    assert set(cup.seating()[0]) == {here, also_here, ticked}
    assert browser_of(here).post("/tournaments/call/").json() == {"table": f"/tables/{cup.match_of(here)}/"}
    assert browser_of(absent).post("/tournaments/call/").json() == {"table": None}


def test_the_organiser_swaps_two_players_of_a_draft_that_nobody_else_sees(organiser, player):
    cup = Cup(player, *(four := crowd(4)))
    draft = organiser.post(f"{cup.url}next/", {"round": 1}, follow=True).context["draft"]
    (a, b), (c, d) = ([one.entry for one in table.players] for table in draft.tables)
    assert "Table 1" not in browser_of(four[0]).get(cup.url).text
    swap = {"round": 1, "first": b.pk, "second": c.pk, "seen": rounds.stamp_of_draft(cup.tournament)}
    for _click in range(2):
        organiser.post(f"{cup.url}next/", swap)
    for _click in range(2):
        organiser.post(f"{cup.url}start/", {"round": 1})
    assert (cup.seating(), len(cup.rounds)) == ([[a.user, c.user], [b.user, d.user]], 1)


def test_a_draft_that_misses_a_latecomer_is_shown_again_before_it_starts(organiser, player, rival):
    cup = Cup(player, *crowd(4))
    organiser.post(f"{cup.url}next/", {"round": 1})
    cup.join(rival)
    page = organiser.post(f"{cup.url}start/", {"round": 1}, follow=True)
    assert ("just joined or left" in page.text, len(page.context["draft"].entries), cup.rounds) == (
        True,
        5,
        [],
    )


def test_pause_all_stops_the_tables_and_the_time_limit(organiser, player, time):
    cup = Cup(player, *crowd(4), round_length=timedelta(minutes=10)).start()
    limit = cup.rounds[0].round.ends_at
    organiser.post(f"{cup.url}all/pause/")
    time.passes(minutes=30)
    running.sweep()
    assert {table.status for table in cup.rounds[0].tables} == {"paused"}
    organiser.post(f"{cup.url}all/resume/")
    assert {table.status for table in cup.rounds[0].tables} == {"playing"}
    assert cup.rounds[0].round.ends_at == limit + timedelta(minutes=30)


def test_an_organiser_who_plays_can_end_the_round_and_a_stale_page_does_not_end_the_next(organiser, player):
    cup = Cup(player, player, *crowd(3)).start()
    for _click in range(2):
        organiser.post(f"{cup.url}all/end/", {"round": 1})
        running.sweep()
    assert [{table.status for table in past.tables} for past in cup.rounds] == [{"finished"}, {"playing"}]


def test_on_a_groups_night_end_all_covers_the_members_own_tables_and_nobody_elses(
    organiser, player, outsider
):
    club, (*members, stranger) = Group.objects.create(name="Club", kind="club"), crowd(5)
    club.memberships.create(user=player, organises=True)
    for member in members:
        club.memberships.create(user=member)
    cup = Cup(player, *members[:2], group=club).start()
    own, foreign = Table("kakuzu", *members[2:]), Table("kakuzu", stranger, outsider)
    organiser.post(f"{cup.url}all/end/", {"round": 1})
    assert list(Match.objects.not_over()) == [foreign.match]
    assert own.match.status == "finished"
    assert "for the members of a group" in browser_of(outsider).post(f"/tournaments/join/{cup.invite}/").text


def test_the_number_of_rounds_cannot_go_below_those_begun(organiser, player):
    cup = Cup(player, *crowd(2)).start()
    cup.play_round()
    page = organiser.post(f"{cup.url}settings/", {"name": "Cup", "rounds": 1})
    assert ("Round 2 has already begun." in page.text, cup.tournament.planned_rounds) == (True, 3)


def test_closing_cancels_before_the_start_and_ranks_the_matches_as_they_stand_after_it(organiser, player):
    two = crowd(2)
    unstarted, started = Cup(player, *two), Cup(player, *two).start()
    for cup in (unstarted, started):
        organiser.post(f"{cup.url}close/")
    assert [cup.tournament.status for cup in (unstarted, started)] == ["cancelled", "finished"]
    assert sum(started.points.values()) == 1


def test_the_page_takes_as_many_queries_for_forty_players_as_for_four(organiser, player):
    people = crowd(40)
    small, large = Cup(player, *people[:4]).start(), Cup(player, *people).start()
    counts = []
    for cup in (small, small, large, large):
        with CaptureQueriesContext(connection) as queries:
            assert organiser.get(f"{cup.url}now/").status_code == 200
        counts.append(len(queries))
    assert counts[1] == counts[3]

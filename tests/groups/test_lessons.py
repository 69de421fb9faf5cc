"""A lesson as an organiser runs it, who is no moderator."""

from datetime import timedelta
from importlib import import_module
from itertools import combinations
from uuid import uuid4

import pytest
from django.apps import apps

from accounts import guests
from games import tasks
from games.models import LogEntry, Match, Place, Seat, Tournament
from games.moderation import matches
from games.moderation.interventions import Intervention
from games.tables import opening
from games.tournaments import running
from games.tournaments.results import results_of
from tests.groups.conftest import browser_of, come_in, get_ready, statuses, url_of
from tests.matches import Table


def deal(tablet, group, pupils=None, game="coloretto", also=(), **choices):
    ticked = [pupil.pk for pupil in (group.roll() if pupils is None else pupils)]
    return tablet.post(
        url_of(group, "lesson/deal"), {"game": game, "size": 4, "pupil": [*ticked, *also]} | choices
    )


def play_a_round(tablet, group, time, *arguments, **choices):
    deal(tablet, group, *arguments, **choices)
    get_ready()
    time.passes(seconds=10)
    tablet.post(url_of(group, "lesson/all/end"))
    time.passes(seconds=10)


def change_seat(tablet, group, seat, action, **fields):
    form = {"action": action, "seat": seat.position, "ticket": uuid4()} | fields
    return tablet.post(url_of(group, f"lesson/tables/{seat.match_id}"), form)


def shown(tablet, group):
    rounds = tablet.get(url_of(group, "lesson/tables")).context["rounds"]
    return [[table["sight"].status for table in one["tables"]] for one in rounds]


def test_each_deal_is_a_round_that_is_kept_and_avoids_earlier_rivals(tablet, school_class, time):
    six = school_class.roll()[:6]
    for game in ("coloretto", "kakuzu", "coloretto"):
        play_a_round(tablet, school_class, time, six, game, size=2)

    results = results_of(Tournament.objects.get(format="lesson"))
    assert [one.round.game for one in results.rounds] == ["coloretto", "kakuzu", "coloretto"]
    assert all(one.round.ended_at for one in results.rounds)
    assert shown(tablet, school_class) == [["finished"] * 3] * 3
    tables = [[player.entry.pk for player in table.players] for one in results.rounds for table in one.tables]
    assert len({frozenset(two) for table in tables for two in combinations(table, 2)}) == 9
    places = set(Place.objects.values_list("match", "position", "entry__user"))
    assert places == set(Seat.objects.values_list("match", "position", "user"))


def test_the_form_offers_the_last_deals_choices_again(tablet, school_class):
    deal(tablet, school_class, game="kezao", size=3, young="on")
    form = tablet.get(url_of(school_class, "lesson")).context["form"]
    assert {field.name: field.value() for field in form} == {
        "game": "kezao",
        "size": 3,
        "short": False,
        "young": True,
    }


def test_a_rematch_is_shown_beside_the_finished_table(tablet, school_class, time):
    play_a_round(tablet, school_class, time, pupils := school_class.roll()[:3])
    opening.rematch(Match.objects.get().pk, pupils[0].user_id)
    assert shown(tablet, school_class) == [["finished", "open"]]


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_pupil_who_was_removed_can_be_dealt_again(tablet, school_class, time, has_begun):
    removed, *others = school_class.roll()[:3]
    deal(tablet, school_class, [removed, *others])
    if has_begun:
        get_ready()
    screen, seat = come_in(removed), removed.user.seats.get()
    assert change_seat(tablet, school_class, seat, "remove").status_code == 302
    assert screen.get("/class/here/").json() == {"table": None}

    time.passes(seconds=10)
    deal(tablet, school_class, [removed, *others])
    new = Match.objects.exclude(pk=seat.match_id).get()
    assert [one.user for one in new.seats.exclude(user=None)] == [removed.user]
    assert screen.get("/class/here/").json() == {"table": new.get_absolute_url()}


@pytest.mark.parametrize("by", ["the organiser", "a moderator"])
def test_a_latecomer_is_taken_to_their_seat_which_stays_on_the_page_and_earns_them_points(
    tablet, school_class, moderator, by
):
    first, late = school_class.roll()[:2]
    deal(tablet, school_class, [first])
    screen, seat = come_in(late), first.user.seats.get()
    if by == "a moderator":
        matches.hand_over(Intervention(moderator, "Gone home"), seat.match_id, seat.position, late.user)
    else:
        change_seat(tablet, school_class, seat, "hand_over", to=late.user_id)

    assert screen.get("/class/").url == seat.match.get_absolute_url()
    assert come_in(first).get("/class/here/").json() == {"table": None}
    assert shown(tablet, school_class) == [["playing"]]
    tablet.post(url_of(school_class, "lesson/all/end"))
    assert statuses() == ["finished"]
    points = {one.entry.user: one.tally.points for one in results_of(Tournament.objects.get()).standings}
    assert points == {late.user: 0.5, first.user: 0}


def ticked(tablet, group):
    return tablet.get(url_of(group, "lesson/tables")).context["ticked"]


def test_an_account_is_ticked_and_called_from_the_groups_page_but_an_organiser_is_not_ticked(
    tablet, school_class, player, time
):
    key, phone = f"m{school_class.memberships.create(user=player).pk}", browser_of(player)
    here = url_of(school_class, "here")
    assert here in phone.get(url_of(school_class)).text
    for browser in (phone, tablet):
        assert browser.post(here).json() == {"table": None}
    assert ticked(tablet, school_class) == [key]
    time.passes(minutes=3)
    assert ticked(tablet, school_class) == []

    deal(tablet, school_class, [], also=[key])
    assert phone.post(here).json() == {"table": Match.objects.get().get_absolute_url()}


def test_an_account_stays_ticked_until_it_is_left_out_of_a_deal(tablet, school_class, player, rival, time):
    keys = [f"m{school_class.memberships.create(user=user).pk}" for user in (player, rival)]
    play_a_round(tablet, school_class, time, [], also=keys)
    assert ticked(tablet, school_class) == keys
    play_a_round(tablet, school_class, time, [], also=keys[:1])
    assert ticked(tablet, school_class) == keys[:1]


def test_pause_all_also_stops_the_time_limit_of_the_groups_tournament(
    tablet, school_class, player, rival, time
):
    cup = school_class.tournaments.create(
        format="swiss", name="Cup", games=["kakuzu"], planned_rounds=2, round_length=timedelta(minutes=5)
    )
    for user in (player, rival):
        school_class.memberships.create(user=user)
        cup.entries.create(user=user)
    assert tablet.post(f"{cup.get_absolute_url()}start/", {"round": 1}).status_code == 302
    get_ready()
    ends_at = cup.rounds.get().ends_at

    tablet.post(url_of(school_class, "lesson/all/pause"))
    time.passes(minutes=10)
    running.sweep()
    assert statuses() == ["paused"]
    tablet.post(url_of(school_class, "lesson/all/resume"))
    running.sweep()
    assert statuses() == ["playing"]
    assert cup.rounds.get().ends_at - ends_at >= timedelta(minutes=10)


def test_the_page_offers_to_resume_tables_that_were_paused_before_they_started(tablet, school_class):
    deal(tablet, school_class)
    page = tablet.post(url_of(school_class, "lesson/all/pause"), follow=True).text
    assert page.count("The match will start paused.") == 2
    assert ("Resume all" in page, "Pause all" in page) == (True, False)


def test_a_doubled_removal_acts_once(tablet, school_class):
    deal(tablet, school_class, school_class.roll()[:3])
    seat, ticket = Seat.objects.first(), uuid4()
    for _click in range(2):
        change_seat(tablet, school_class, seat, "remove", ticket=ticket)
    assert (LogEntry.objects.count(), Seat.objects.count()) == (1, 3)


def test_an_organiser_cannot_come_to_see_a_hand(tablet, teacher, school_class, player, rival):
    keys = [f"m{school_class.memberships.create(user=user).pk}" for user in (player, rival)]
    deal(tablet, school_class, [], also=keys)
    get_ready()
    seat = player.seats.get()
    assert tablet.get(seat.match.get_absolute_url()).status_code == 404
    [round] = tablet.get(url_of(school_class, "lesson/tables")).context["rounds"]
    assert round["tables"][0]["sight"].you is None
    for user in (teacher, rival, school_class.roll()[0].user):
        page = change_seat(tablet, school_class, seat, "hand_over", to=user.pk)
        assert page.context["forms"]["hand_over"].errors
    assert player.seats.exists()


def test_an_organiser_who_plays_cannot_remove_a_rival(tablet, teacher, school_class):
    pupil = school_class.roll()[0]
    deal(tablet, school_class, [pupil], also=[f"m{teacher.memberships.get().pk}"])
    get_ready()
    assert change_seat(tablet, school_class, pupil.user.seats.get(), "remove").status_code == 403
    assert statuses() == ["playing"]


def test_all_means_every_live_match_of_the_members_and_no_other(
    tablet, school_class, player, rival, outsider
):
    for user in (player, rival):
        school_class.memberships.create(user=user)
    first, second = (pupil.user for pupil in school_class.roll()[:2])
    covered = [
        Table("coloretto", first, second),
        Table("kakuzu", player, rival),
        Table("kakuzu", outsider, first),
    ]
    private = [Table("coloretto", player, outsider), Table("coloretto", player, rival, pace="correspondence")]
    private.append(paired := Table("kakuzu", rival, player))
    cup = Tournament.objects.create(format="swiss", name="Among friends")
    cup.rounds.create(number=1).places.create(
        entry=cup.entries.create(user=rival), table=1, match_id=paired.id
    )

    for action, status in [("pause", "paused"), ("resume", "playing"), ("end", "finished")]:
        tablet.post(url_of(school_class, f"lesson/all/{action}"))
        assert [table.seen().status for table in covered + private] == [status] * 3 + ["playing"] * 3
    for table in covered + private:
        assert tablet.get(url_of(school_class, f"lesson/tables/{table.id}")).status_code == 404


def test_a_lesson_is_finished_by_its_organiser_once_its_tables_are(tablet, school_class, time):
    deal(tablet, school_class)
    assert "Somebody is still playing" in tablet.post(url_of(school_class, "lesson/finish"), follow=True).text
    tablet.post(url_of(school_class, "lesson/all/end"))
    tablet.post(url_of(school_class, "lesson/finish"))
    assert Tournament.objects.get().status == "finished"
    assert shown(tablet, school_class) == []


def test_a_lesson_finishes_by_itself_and_a_later_deal_begins_another(tablet, school_class, time):
    play_a_round(tablet, school_class, time)
    tasks.tidy()
    assert Tournament.objects.get().status == "playing"
    time.passes(hours=2)
    play_a_round(tablet, school_class, time)
    lessons = Tournament.objects.order_by("created_at")
    assert [lesson.status for lesson in lessons.all()] == ["finished", "playing"]
    time.passes(hours=2)
    tasks.tidy()
    assert [lesson.status for lesson in lessons.all()] == ["finished", "finished"]


def test_an_upgrade_keeps_a_lessons_tables_and_brings_back_pupils_who_made_an_account(tablet, school_class):
    deal(tablet, school_class)
    removed, grown = school_class.roll()[:2]
    change_seat(tablet, school_class, removed.user.seats.get(), "remove")
    get_ready()
    guests.make_account(grown.user, "Bobo", "a long enough password")
    places = set(Place.objects.values_list("match", "position", "entry__user"))
    # Release 0.1.0 stored only each pupil's last table.
    Tournament.objects.all().delete()

    migration = import_module("games.migrations.0020_stored_classes")
    migration.keep_last_deals(apps, None)
    migration.bring_back_accounts(apps, None)

    assert shown(tablet, school_class) == [["playing", "playing"]]
    assert set(Place.objects.values_list("match", "position", "entry__user")) == places
    assert browser_of(grown.user).get(url_of(school_class)).context["membership"]
    assert school_class.pupils.count() == 6

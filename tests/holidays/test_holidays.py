"""The clock starts on 15 January 2027, at noon UTC."""

from datetime import date

import pytest

from accounts.models import Site
from games import tasks
from games.engine.values.progress import MoveClock
from games.holidays import booking
from games.models.holiday import days_left
from games.play.reading import look
from tests.api.conftest import call  # noqa: F401
from tests.matches import Table, refused, seconds_left
from tests.tournaments.cup import Cup

DAY = 86_400


def by_mail(*people, **terms):
    return Table("coloretto", *people, pace="correspondence", clock=MoveClock(2 * DAY), **terms)


def pass_days(time, days):
    for _half in range(2 * days):
        time.passes(hours=12)
        tasks.end_holidays()


def test_it_stops_the_clock_in_every_match_by_correspondence_until_the_day_begins(player, rival, time):
    running, live = by_mail(player, rival), Table("coloretto", player, rival)
    waiting = by_mail(player, free=1)
    booking.go(player.pk, date(2027, 1, 25))
    waiting.join(rival)
    joined = by_mail(rival, player, starter=1)
    tables = [running, waiting, joined]
    assert seconds_left(live) == 60

    pass_days(time, 9)
    assert [table.seen().deadline for table in tables] == [None] * 3
    time.passes(hours=12)
    tasks.end_holidays()

    assert [seconds_left(table) for table in tables] == [2 * DAY] * 3
    assert not any(seat.holiday_until or seat.timeouts for table in tables for seat in table.seen().seats)


def test_the_day_begins_in_the_players_own_zone(player):
    player.chosen_zone = "Pacific/Auckland"
    player.save()
    with refused("wrong_date"):
        booking.go(player.pk, date(2027, 1, 16))
    booking.go(player.pk, date(2027, 1, 20))
    assert (player.holidays.get().ends_at.isoformat(), days_left(player)) == ("2027-01-19T11:00:00+00:00", 26)


def test_the_api_books_changes_and_ends_a_holiday(call, player, rival):  # noqa: F811
    table = by_mail(player, rival)

    def until(day):
        status, me = call(player, "POST", "/me/holiday", {"until": day})
        return (me["holiday_until"], me["holiday_days_left"]) if status == 200 else status

    assert call(player, "GET", "/me")[1] == {"name": "ana", "holiday_until": None, "holiday_days_left": 30}
    assert [until(day) for day in ("2027-02-15", "2027-01-15", "9999-12-31", "soon", True)] == [422] * 5
    assert until("2027-01-20") == until("2027-01-20") == ("2027-01-20", 25)
    assert until("2027-02-14") == ("2027-02-14", 0)
    assert until("2027-01-18") == ("2027-01-18", 27)
    match = call(rival, "GET", f"/matches/{table.id}")[1]
    assert ([seat["holiday_until"] for seat in match["seats"]], match["deadline"]) == (
        ["2027-01-18", None],
        None,
    )
    assert until(None) == until(None) == (None, 30)


def test_short_holidays_add_up_and_days_come_back_after_twelve_months(player, time):
    for _day in range(4):
        booking.go(player.pk, date(2027, 1, 30))
        time.jump(hours=18)
        booking.come_back(player.pk)
    assert days_left(player) == 27
    time.jump(days=361)
    assert days_left(player) == 27
    time.jump(days=4)
    assert days_left(player) == 30


@pytest.mark.parametrize(("typed", "days"), [({"holiday_days": 10}, 10), ({}, 30)])
def test_the_owner_sets_the_allowance(client, owner, player, typed, days):
    client.force_login(owner)
    client.post("/admin/accounts/site/", {"name": "Club", "joining": "anyone", "chat": "free"} | typed)
    assert (Site.current().name, days_left(player)) == ("Club", days)


def test_nothing_is_sent_meanwhile_and_one_mail_greets_the_return(player, rival, time, mailoutbox):
    by_mail(player, rival)
    by_mail(player, rival)
    time.passes(hours=1)
    mailoutbox.clear()
    later = by_mail(rival, player)
    time.passes(hours=1)
    mailoutbox.clear()
    booking.go(player.pk, date(2027, 1, 20))
    later.play_turn(rival)
    pass_days(time, 4)
    assert [mail for mail in mailoutbox if mail.to == [player.email]] == []

    pass_days(time, 1)
    (greeting,) = (mail for mail in mailoutbox if mail.to == [player.email])
    assert "Welcome back" in greeting.subject
    assert "3 matches" in greeting.body
    pass_days(time, 1)
    assert "your time is running out" in mailoutbox[-1].body


@pytest.mark.parametrize("holidays", [True, False])
def test_a_tournament_says_whether_holidays_count_and_its_round_ends_either_way(
    player, rival, third, time, holidays
):
    for user in (rival, third):
        booking.go(user.pk, date(2027, 2, 14))
    cup = Cup(player, rival, third, pace="correspondence", planned_rounds=1, holidays=holidays).start()
    sight = look(cup.match_of(rival), rival.pk)
    assert (sight.deadline is None, sight.your_seat.holiday_until is not None) == (holidays, holidays)
    time.passes(days=28)
    tasks.run_tournaments()
    assert cup.tournament.status == "finished"


def test_the_pages_show_the_date_to_both_players_and_keep_a_refused_one(client, player, rival):
    table = by_mail(player, rival)
    client.force_login(player)
    page = client.post("/holiday/", {"until": "2027-06-01"}).text
    assert 'value="2027-06-01"' in page
    assert "That date is too late. You have 30 days of holiday left." in page
    client.post("/holiday/", {"until": "2027-01-20"})
    for url in ("/", "/holiday/", table.url):
        assert "You are on holiday until January 20." in client.get(url).text
    client.force_login(rival)
    assert "is on holiday until January 20." in client.get(table.url).text
    client.force_login(player)
    client.post("/holiday/end/")
    assert seconds_left(table) == 2 * DAY

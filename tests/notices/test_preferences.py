"""The tests' day starts at 12:00 UTC, which is 13:00 in Paris."""

from datetime import UTC, datetime

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.engine.values.progress import MoveClock
from tests.matches import Table

WARNING = "your time is running out"


@pytest.fixture
def prefer(player):
    return lambda **choices: User.objects.filter(pk=player.pk).update(chosen_zone="Europe/Paris", **choices)


@pytest.fixture
def mailed_at(player, time, inbox):
    """Lets the hours pass, and gives the Paris time of each mail, to the quarter hour."""

    def mailed_at(hours):
        player.refresh_from_db()
        times = []
        for _ in range(4 * hours):
            quarter = timezone.localtime(timezone.now(), player.zone).strftime("%d %H:%M")
            time.passes(minutes=14, seconds=59)
            times += [quarter] * (len(inbox(player)) - len(times))
            time.jump(seconds=1)
        return times

    return mailed_at


def a_match(player, rival, hours=48):
    return Table("coloretto", player, rival, pace="correspondence", clock=MoveClock(hours * 3600))


def test_never_means_never(table, prefer, mailed_at):
    prefer(mail_mode="never")
    assert mailed_at(60) == []


def test_one_mail_and_then_none_until_a_visit(player, rival, prefer, time, inbox, client):
    prefer(mail_mode="until_visit")
    for _ in range(2):
        a_match(player, rival)
        time.passes(hours=1)
    assert len(inbox(player)) == 1
    client.force_login(player)
    client.get("/", headers={"Accept": "text/html"})
    a_match(player, rival)
    time.passes(hours=1)
    assert len(inbox(player)) == 2


def test_a_digest_gathers_the_day_at_the_players_hour(player, rival, prefer, time, inbox, mailed_at):
    prefer(mail_mode="digest", digest_hour=8)
    for _ in range(2):
        a_match(player, rival, hours=14 * 24)
        time.passes(hours=3)
    assert mailed_at(48) == ["16 08:00"]
    assert inbox(player)[0].subject == "News of 2 matches"


def test_a_digest_keeps_its_hour_when_the_clocks_change(player, rival, prefer, time, mailed_at):
    time.traveller.move_to(datetime(2027, 3, 27, 12, tzinfo=UTC))
    prefer(mail_mode="digest", digest_hour=8)
    a_match(player, rival, hours=14 * 24)
    assert mailed_at(24) == ["28 08:00"]


def test_a_change_of_mind_releases_what_was_held(table, player, prefer, time, inbox):
    prefer(mail_mode="digest", digest_hour=8)
    time.passes(hours=1)
    prefer(mail_mode="at_once")
    time.passes(minutes=31)
    assert len(inbox(player)) == 1


@pytest.fixture
def quiet_nights(prefer):
    prefer(quiet_from=22, quiet_until=7)


def test_a_turn_that_comes_at_night_is_told_in_the_morning(quiet_nights, player, rival, time, mailed_at):
    time.jump(hours=10)
    a_match(player, rival)
    assert mailed_at(20) == ["16 07:00"]


def test_a_digest_waits_for_the_quiet_hours_to_end(quiet_nights, player, rival, prefer, mailed_at):
    prefer(mail_mode="digest", digest_hour=23)
    a_match(player, rival)
    assert mailed_at(20) == ["16 07:00"]


def test_a_warning_waits_for_the_morning_if_the_deadline_does(quiet_nights, player, rival, mailed_at):
    a_match(player, rival, hours=20)
    assert mailed_at(19) == ["15 13:00", "16 07:00"]


def test_a_deadline_in_the_night_is_announced_before_it(quiet_nights, player, rival, mailed_at, inbox):
    a_match(player, rival, hours=16)
    assert mailed_at(15) == ["15 13:00", "15 21:45"]
    assert WARNING in inbox(player)[1].body


def test_a_turn_told_just_before_the_quiet_hours_needs_no_warning_in_them(
    quiet_nights, player, rival, time, mailed_at
):
    time.jump(hours=8, minutes=45)
    a_match(player, rival, hours=8)
    assert mailed_at(8) == ["15 21:45"]


def test_a_warning_breaks_the_quiet_only_if_nothing_else_would_tell(
    quiet_nights, player, rival, time, mailed_at, inbox
):
    time.jump(hours=10)
    a_match(player, rival, hours=4)
    assert mailed_at(4) == ["16 02:00"]
    assert WARNING in inbox(player)[0].body


def test_one_click_unsubscribes_with_no_login_but_a_scanners_get_does_not(table, player, time, inbox):
    time.passes(hours=1)
    link = inbox(player)[0].extra_headers["List-Unsubscribe"].strip("<>")
    stranger = Client(enforce_csrf_checks=True)
    assert stranger.get(link).status_code == 200
    assert User.objects.get(pk=player.pk).mail_mode == "at_once"

    assert stranger.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    time.passes(days=3)
    assert len(inbox(player)) == 1
    assert stranger.post("/unsubscribe/wrong/").status_code == 404

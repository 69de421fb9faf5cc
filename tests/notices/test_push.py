"""Which push goes out, and when. The push service is the tests' own, on loopback."""

from datetime import timedelta
from email.utils import format_datetime

import pytest
from django.utils import timezone

from accounts.guests import make_guest
from accounts.models import User
from games import tasks
from games.engine.commands.joining import SayReady
from games.engine.values.progress import MoveClock
from games.models import Notice, PushDevice
from games.notices.letters import Section
from games.notices.push.transport import KEPT, Push
from games.play.change import change
from tests.harness.smtp import Smtp
from tests.matches import Table
from tests.tournaments.cup import Cup

TURN, FULL = "It is your turn.", "The table is full. Come and say that you are ready!"


def prefers(user, **preferences):
    User.objects.filter(pk=user.pk).update(**preferences)


def test_a_turn_goes_once_to_each_device_and_by_mail(table, player, time, device_of, inbox, settings):
    phone, tablet = device_of(player), device_of(player)
    time.passes(seconds=119)
    assert phone.received == []
    time.passes(hours=30)
    assert (len(inbox(player)), len(phone.received), len(tablet.received)) == (1, 1, 1)
    assert phone.messages[0] == {
        "title": inbox(player)[0].subject,
        "body": phone.bodies[0],
        "lang": "en",
        "url": settings.SITE_URL + table.url,
        "tag": table.id,
        "waiting": 1,
    }
    assert f"{TURN} You have until" in phone.bodies[0]
    assert phone.received[0].headers["Topic"] != tablet.received[0].headers["Topic"]


def test_each_match_has_its_own_push_which_a_later_one_replaces(player, rival, time, device_of):
    phone, terms = device_of(player), {"pace": "correspondence", "clock": MoveClock(2 * 86400)}
    tables = [Table("coloretto", player, rival, **terms) for _ in range(2)]
    time.passes(hours=40)
    assert [(one["tag"], one["waiting"]) for one in phone.messages] == [(one.id, 2) for one in tables] * 2
    assert "your time is running out" in phone.bodies[-1]
    first, second, third, fourth = (one.headers["Topic"] for one in phone.received)
    assert first == third != second == fourth


def test_what_is_no_longer_true_is_not_pushed(table, player, time, device_of):
    phone = device_of(player)
    phone.status = 500
    time.passes(minutes=3)
    table.move(player)
    phone.status = 201
    time.passes(hours=1)
    assert phone.tries
    assert phone.received == []


def test_a_guest_with_no_address_is_reached_in_their_language(player, time, device_of):
    phone = device_of(guest := make_guest("Zoé"))
    prefers(guest, language="fr")
    Table("coloretto", player, guest, starter=1, pace="correspondence")
    time.passes(minutes=3)
    [message] = phone.messages
    assert (message["lang"], message["title"]) == ("fr", "Coloretto chez ana")
    assert guest.guest_key not in str(message)


@pytest.mark.parametrize("mode", ["never", "digest", "until_visit"])
def test_the_choice_of_mail_holds_no_push_back(table, player, time, device_of, inbox, mode):
    prefers(player, mail_mode=mode, mailed_since_visit=True)
    phone = device_of(player)
    time.passes(minutes=3)
    assert (len(phone.received), inbox(player)) == (1, [])


def test_a_push_waits_for_the_end_of_the_quiet_hours(table, player, time, device_of):
    prefers(player, quiet_from=11, quiet_until=14)
    phone = device_of(player)
    time.passes(minutes=119)
    assert phone.received == []
    time.passes(minutes=2)
    assert len(phone.received) == 1


def test_a_device_that_joins_in_the_middle_of_a_turn_gets_its_warning(player, rival, time, device_of):
    Table("coloretto", player, rival, pace="correspondence", clock=MoveClock(86400))
    time.passes(hours=1)
    phone = device_of(player)
    time.passes(hours=22)
    [warning] = phone.bodies
    assert "your time is running out" in warning


def test_a_holiday_ends_with_one_push(table, player, time, device_of, call):
    phone = device_of(player)
    time.passes(minutes=3)
    call(player, "POST", "/me/holiday", {"until": "2027-01-25"})
    time.passes(days=10)
    tasks.end_holidays()
    time.passes(minutes=3)
    assert [message["title"] for message in phone.messages[1:]] == ["Welcome back"]


def test_a_failing_device_repeats_neither_the_mail_nor_anothers_push(table, player, time, device_of, inbox):
    failing, working = device_of(player), device_of(player)
    failing.status = 503
    time.passes(seconds=120 + 5 + 10 + 1)
    assert failing.tries == 3
    failing.status = 201
    time.passes(hours=1)
    assert (len(failing.received), len(working.received), len(inbox(player))) == (1, 1, 1)


def test_a_failing_mail_server_neither_holds_nor_repeats_a_push(table, player, time, device_of, settings):
    phone = device_of(player)
    settings.EMAIL_BACKEND = "accounts.mail.smtp.SmtpBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", Smtp().port
    time.passes(minutes=5)
    assert len(phone.received) == 1
    assert player.notices.get(kind="turn").failures > 1


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(table, player, time, device_of, inbox, status):
    phone = device_of(player)
    phone.status = status
    time.passes(hours=70)
    assert (phone.tries, PushDevice.objects.count()) == (1, 0)
    assert inbox(player)


@pytest.mark.parametrize(("asked", "seconds"), [("600", 600), ("date", 600), (None, 60), ("soon", 60)])
def test_a_service_that_asks_for_a_rest_gets_it(table, player, rival, time, device_of, asked, seconds):
    phone = device_of(player)
    date = format_datetime(timezone.now() + timedelta(seconds=120 + seconds), usegmt=True)
    phone.status, phone.headers = 429, {"Retry-After": date if asked == "date" else asked} if asked else {}
    time.passes(seconds=121)
    phone.status = 201
    Table("coloretto", player, rival, ask_ready=True)
    time.passes(seconds=seconds - 2)
    assert phone.tries == 1
    time.passes(seconds=2)
    assert len(phone.received) == 2


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_is_not_followed(table, player, time, device_of, service, status):
    phone, elsewhere = device_of(player), service.new_device()
    phone.status, phone.headers = status, {"Location": elsewhere.endpoint}
    time.passes(seconds=121)
    assert (phone.tries, elsewhere.tries) == (1, 0)


def test_a_service_that_was_taken_off_the_list_gets_nothing(table, player, time, device_of, settings):
    phone = device_of(player)
    settings.TABLEE_PUSH_SERVICES = []
    time.passes(hours=1)
    assert phone.tries == 0


def test_the_longest_text_still_fits_a_push(player, device_of):
    phone = device_of(player)
    section = Section("\x01" * 300, ["\x01" * 5000], "https://games.example.org/", "")
    Push(player, player.push_devices.get().pk).show(section, "long", KEPT)
    assert phone.bodies[0].endswith("…")


@pytest.mark.parametrize(
    ("site", "sender"),
    [
        ("https://jeux.ecole.fr:8443", "https://jeux.ecole.fr"),
        *(
            (f"http://{host}:8000", "https://www.rfc-editor.org/rfc/rfc8292")
            for host in ("localhost", "127.0.0.1", "[::1]", "pi.local", "games.example.org")
        ),
    ],
)
def test_the_sender_is_never_a_name_that_apple_refuses(player, device_of, settings, site, sender):
    phone, settings.SITE_URL = device_of(player), site
    Push(player, player.push_devices.get().pk).show(Section("", [], "", ""), "test", KEPT)
    assert phone.received[0].claims["sub"] == sender


def test_a_full_live_table_calls_at_once_all_but_the_last_to_sit(player, rival, time, device_of, mailoutbox):
    hosts, rivals = device_of(player), device_of(rival)
    table = Table("coloretto", player, rival, ask_ready=True)
    time.passes(seconds=1)
    assert (hosts.bodies, hosts.received[0].headers["TTL"]) == ([FULL], "300")
    for user in table.people:
        change(table.id, SayReady(user.pk))
    time.passes(minutes=5)
    assert (len(hosts.received), rivals.received, mailoutbox) == (1, [], [])
    assert not Notice.objects.exists()


def test_a_live_table_that_starts_unasked_calls_too(player, rival, time, device_of):
    phone = device_of(player)
    Table("coloretto", player, rival, starter=1)
    Table("coloretto", player, bots=1)
    time.passes(seconds=1)
    [call] = phone.bodies
    assert call.startswith("The match has started")


@pytest.mark.parametrize("ready", [1, 2])
def test_whoever_has_said_that_they_are_ready_is_not_called(player, rival, time, device_of, ready):
    phone, table = device_of(player), Table("coloretto", player, rival, starter=1, ask_ready=True)
    for user in table.people[:ready]:
        change(table.id, SayReady(user.pk))
    time.passes(seconds=1)
    assert phone.received == []


def test_a_live_round_calls_each_player_to_their_table(player, rival, third, time, device_of, mailoutbox):
    late, ready = device_of(rival), device_of(third)
    cup = Cup(player, rival, third, by_program=False, pace="live").start()
    change(cup.match_of(third), SayReady(third.pk))
    time.passes(seconds=1)
    [call] = late.messages
    assert call["body"] == "Round 1 of 3 has begun, with Kakuzu. You play against cleo."
    assert call["url"].endswith(f"/tables/{cup.match_of(rival)}/")
    time.passes(minutes=3)
    assert (len(late.received), ready.received, mailoutbox) == (1, [], [])


def test_a_round_by_correspondence_goes_both_ways(player, rival, third, time, device_of, inbox):
    phone = device_of(rival)
    cup = Cup(player, rival, third, pace="correspondence").start()
    time.passes(minutes=3)
    assert "Round 1 of 3 has begun" in next(one["body"] for one in phone.messages if one["tag"] == cup.id)
    assert "Spring cup" in [mail.subject for mail in inbox(rival)]

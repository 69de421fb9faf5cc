"""Which mail goes out, and when."""

import pytest
from django.core.mail import EmailMessage
from django.db import transaction

from accounts.models import User
from games import tasks
from games.engine.values.progress import BankClock, MoveClock
from games.models import Notice, Outage
from games.notices import outbox
from games.play import outages
from games.tables import opening, seating
from tests.harness.smtp import Smtp
from tests.matches import Table

TURN, WARNING = "It is your turn.", "your time is running out"


def test_a_turn_is_mailed_once_after_the_delay_even_with_a_tab_open(table, player, time, inbox, client):
    client.force_login(player)
    time.passes(seconds=119)
    client.get(f"{table.url}events/")
    assert inbox(player) == []
    time.passes(hours=30)
    [mail] = inbox(player)
    assert "The match has started" in mail.body
    assert TURN in mail.body


def test_moving_within_the_delay_gets_no_mail(table, player, time, inbox):
    time.passes(seconds=60)
    table.move(player)
    time.passes(hours=30)
    assert inbox(player) == []


def test_somebody_in_the_middle_of_their_turn_is_not_mailed_yet(player, rival, time, inbox):
    table = Table("coloretto", player, rival, pace="correspondence")
    table.move(player)
    time.passes(seconds=100)
    table.move(rival, {"type": "draw"})
    time.passes(seconds=100)
    assert inbox(rival) == []
    time.passes(seconds=21)
    assert len(inbox(rival)) == 1


def test_a_notice_is_written_in_the_moves_own_transaction(table, player):
    before = Notice.objects.count()
    with transaction.atomic():
        table.move(player)
        assert Notice.objects.count() > before
        transaction.set_rollback(True)
    assert Notice.objects.count() == before


def test_a_live_table_sends_no_mail(player, rival, time, mailoutbox):
    table = Table("coloretto", player, rival, clock=MoveClock(3600))
    time.passes(hours=2)
    table.resign(player)
    time.passes(hours=1)
    assert mailoutbox == []


def test_a_turn_that_is_left_gets_a_warning_and_then_word_of_the_timeout(table, player, time, inbox):
    time.passes(hours=35, minutes=59)
    assert len(inbox(player)) == 1
    time.passes(minutes=2)
    assert WARNING in inbox(player)[1].body
    time.passes(hours=13)
    assert "You ran out of time, so" in inbox(player)[2].body


def test_a_warning_follows_a_deadline_that_a_pause_has_moved(table, player, time, inbox):
    time.passes(hours=1)
    table.agree("pause")
    time.passes(hours=10)
    table.agree("resume")
    time.passes(hours=34)
    assert not any(WARNING in mail.body for mail in inbox(player))
    time.passes(hours=2)
    assert sum(WARNING in mail.body for mail in inbox(player)) == 1


def test_an_empty_bank_is_told_with_the_end_that_it_brings(player, rival, time, inbox):
    Table("kakuzu", player, rival, pace="correspondence", clock=BankClock(3600), options={"mode": "announce"})
    time.passes(hours=2)
    assert "have forfeited.\nThe match is over. ben wins." in inbox(player)[-1].body
    assert "The match is over. You win!" in inbox(rival)[-1].body


def test_an_invitation_is_mailed_unless_it_has_been_answered(player, rival, third, time, inbox):
    table = Table("sticks", player, free=3)
    for name in ("ben", "cleo"):
        seating.invite(table.id, player.pk, name)
    table.resign(third)
    time.passes(minutes=5)
    assert "ana invites you to play Sticks." in inbox(rival)[0].body
    assert inbox(third) == []


def test_a_rematch_is_an_invitation(player, rival, time, inbox):
    table = Table("kakuzu", player, rival)
    table.resign(player)
    offered = opening.rematch(table.id, rival.pk)
    time.passes(minutes=5)
    assert "ben invites you" in inbox(player)[0].body
    assert f"/tables/{offered.id}/" in inbox(player)[0].body


def test_a_proposal_to_resume_is_mailed_even_from_a_live_table(player, rival, time, inbox):
    table = Table("kakuzu", player, rival, clock=MoveClock(600))
    table.agree("pause")
    table.agree("resume", player)
    time.passes(minutes=5)
    assert ["ana proposes to end the pause." in mail.body for mail in inbox(rival)] == [True]


def test_notices_that_fall_due_together_make_one_mail(player, rival, time, inbox):
    opened = []
    for _ in range(3):
        opened.append(Table("coloretto", player, rival, pace="correspondence"))
        time.passes(seconds=5)
    time.passes(minutes=5)
    [mail] = inbox(player)
    assert mail.subject == "News of 3 matches"
    assert all(table.url in mail.body for table in opened)


def test_mail_goes_only_to_a_verified_address(table, player, time, inbox):
    player.emailaddress_set.update(verified=False)
    time.passes(hours=1)
    table.resign(player)
    time.passes(hours=1)
    assert inbox(player) == []
    assert not player.notices.exists()


@pytest.mark.parametrize("lack", ["address", "verification", "wish"])
def test_somebody_who_can_be_mailed_only_from_the_middle_of_their_turn_is_told_and_warned(
    lack, player, rival, time, inbox
):
    row = User.objects.filter(pk=player.pk)
    row.update(
        email="" if lack == "address" else player.email, mail_mode="never" if lack == "wish" else "at_once"
    )
    player.emailaddress_set.update(verified=lack == "wish")
    Table("coloretto", player, rival, pace="correspondence", clock=MoveClock(4 * 3600))
    time.passes(hours=1)
    assert inbox(player) == []
    row.update(email=player.email, mail_mode="at_once")
    player.emailaddress_set.update(verified=True)
    time.passes(hours=2, minutes=1)
    turn, warning = inbox(player)
    assert (TURN in turn.body, WARNING in warning.body) == (True, True)


def test_a_worker_that_died_while_sending_is_taken_over(table, player, time, inbox):
    time.jump(minutes=3)
    assert outbox._claim(player.pk)
    tasks.send_mail()
    assert inbox(player) == []
    time.jump(minutes=3)
    tasks.send_mail()
    assert len(inbox(player)) == 1


@pytest.fixture
def smtp(settings):
    with Smtp() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


def test_after_ten_turns_without_a_mail_server_only_the_waiting_turn_is_mailed_once(smtp, table, time):
    smtp.stop()
    for _ in range(10):
        time.passes(minutes=10)
        table.move(table.people[table.seen().waiting_on[0]])
    time.passes(minutes=10)
    waiting = table.people[table.seen().waiting_on[0]]
    assert "ConnectionRefusedError" in waiting.notices.get(kind="turn", failures__gt=1).last_error

    smtp.start()
    time.passes(hours=2)
    assert [message["To"] for message in smtp.messages] == [waiting.email]


def test_a_failed_send_is_tried_again_ever_more_slowly(smtp, table, player, time):
    smtp.stop()
    time.passes(minutes=2, seconds=1)
    time.passes(seconds=5 + 10 + 20)
    assert player.notices.get(kind="turn").failures == 4


def test_a_short_pause_does_not_double_the_warning(table, player, time, inbox):
    time.passes(hours=20)
    table.agree("pause")
    table.agree("resume")
    time.passes(hours=27)
    assert sum("your time is running out" in mail.body for mail in inbox(player)) == 1


def test_a_round_of_mail_stops_when_the_site_goes_down(table, player, rival, time, inbox, monkeypatch):
    table.move(player)
    Table("coloretto", player, rival, pace="correspondence")
    time.jump(minutes=3)
    outages.note_web_running()
    known = Outage.objects.count()
    send = EmailMessage.send
    # A slow mail server, and meanwhile no heartbeat.
    monkeypatch.setattr(EmailMessage, "send", lambda mail: (send(mail), time.jump(seconds=9)))
    tasks.send_mail()
    assert len(inbox(player) + inbox(rival)) == 1
    assert outages.site_is_down()
    assert Outage.objects.count() == known

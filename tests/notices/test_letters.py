"""What a mail says."""

import re
from datetime import UTC, datetime

import pytest

from accounts.models import User
from tests.matches import Table


def test_a_turn_mail_says_what_happened_by_when_and_where_in_text_and_html(
    table, player, rival, time, inbox, settings
):
    card = table.seen().view.hand[0]
    table.move(player)
    time.passes(minutes=5)
    [mail] = inbox(rival)
    [(html, kind)] = mail.alternatives
    assert kind == "text/html"
    for part in (mail.body, html):
        assert "It is your turn." in part
        assert re.search(f"ana plays.* {card}\\b", part)
        assert "You have until Sunday 17 January, 12:00 (UTC)." in part
        assert settings.SITE_URL + table.url in part


def test_one_match_makes_one_thread(table, player, rival, time, inbox):
    time.passes(hours=60)
    other = Table("coloretto", player, rival, pace="correspondence")
    time.passes(hours=1)
    *ours, theirs = (mail.message() for mail in inbox(player))
    assert len(ours) == len({message["Message-ID"] for message in ours}) == 3
    assert len({(message["Subject"], message["References"], message["In-Reply-To"]) for message in ours}) == 1
    assert other.id in theirs["References"]


def test_the_unsubscribe_headers_are_whole_on_the_wire(table, player, time, inbox, settings):
    settings.SITE_URL = "https://a-rather-long-name-for-a-family-games-site.example.org"
    time.passes(hours=1)
    wire = re.sub(rb"\r\n[ \t]+", b" ", inbox(player)[0].message().as_bytes(linesep="\r\n"))
    link = f"{settings.SITE_URL}/unsubscribe/{player.unsubscribe_key}/".encode()
    assert re.search(rb"\r\nList-Unsubscribe: +<" + re.escape(link) + rb">\r\n", wire)
    assert b"\r\nList-Unsubscribe-Post: List-Unsubscribe=One-Click\r\n" in wire


def test_a_name_stays_text_in_the_subject_and_the_html(table, player, time, inbox):
    User.objects.filter(pk=player.pk).update(username="<b>a\nBcc: x\u2028y")
    time.passes(hours=1)
    [mail] = inbox(player)
    assert mail.message()["Bcc"] is None
    assert "<b>" not in mail.alternatives[0].content


def test_no_mail_gives_away_a_sealed_throw_or_a_hand(player, rival, third, time, inbox):
    def mail_after_a_throw(seed):
        table = Table("kezao", player, rival, third, pace="correspondence", seed=seed)
        table.move(player)
        table.move(player)
        return table

    tables = []
    for seed in (b"1" * 32, b"2" * 32):
        time.traveller.move_to(datetime(2027, 1, 15, 12, tzinfo=UTC))
        tables.append(mail_after_a_throw(seed))
        time.passes(minutes=5)
    assert tables[0].match.state["throw"]["faces"] != tables[1].match.state["throw"]["faces"]
    one, other = (
        (mail.body + mail.alternatives[0].content).replace(table.id, "")
        for mail, table in zip(inbox(rival), tables, strict=True)
    )
    assert "It is your turn." in one
    assert one == other


# Two days from the day before each change of the clocks.
CHANGES = [
    ("Europe/Paris", (2027, 3, 27, 12), "Monday 29 March, 14:00 (Paris)"),
    ("Europe/Paris", (2027, 10, 30, 12), "Monday 1 November, 13:00 (Paris)"),
    ("Pacific/Auckland", (2027, 4, 3, 0), "Monday 5 April, 12:00 (Auckland)"),
    ("Pacific/Auckland", (2027, 9, 25, 0), "Monday 27 September, 13:00 (Auckland)"),
]


@pytest.mark.parametrize(("zone", "start", "deadline"), CHANGES)
def test_mail_and_home_give_the_same_local_deadline_across_daylight_saving(
    zone, start, deadline, player, rival, time, inbox, client
):
    User.objects.filter(pk=player.pk).update(detected_zone=zone)
    time.traveller.move_to(datetime(*start, 0, 1, tzinfo=UTC))
    Table("coloretto", player, rival, pace="correspondence")
    time.passes(minutes=5)
    client.force_login(player)
    assert deadline in inbox(player)[0].body
    assert deadline in client.get("/").text

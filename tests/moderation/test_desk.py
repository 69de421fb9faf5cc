import re
from functools import partial
from uuid import uuid4

import pytest
from django.utils import timezone

from accounts.guests import make_guest
from accounts.models import Site
from games.models import ChatLine, LogEntry, Match, Notice, Report
from games.play import timers
from games.players import withdrawing
from games.rules.registry import GAMES
from tests.matches import Table, seconds_left
from tests.specimens import disguised
from tests.tables.test_secrets import redeal

MARKUP = "<img src=x>"


@pytest.fixture
def desk(client, moderator, time):
    client.force_login(moderator)
    return client


@pytest.fixture
def table(player, rival):
    return Table("coloretto", player, rival)


@pytest.fixture
def report(table, player, rival):
    line = ChatLine.objects.create(match=table.match, author=rival, text=f"rude {MARKUP}")
    return Report.objects.create(
        reporter=player, person=rival, match=line.match, line=line, reason=f"see {MARKUP}"
    )


def follow(desk, page, label):
    return desk.get(re.search(f'href="([^"]+)">{label}<', page.text)[1].replace("&amp;", "&"))


def send(desk, page, **fields):
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text))
    return desk.post(page.request["PATH_INFO"], hidden | fields, follow=True)


def test_a_quiet_site_has_four_ticks(desk):
    timers.note_timers_running()
    assert desk.get("/admin/").text.count('class="fine"') == 4


def test_the_desk_opens_on_reports_overdue_matches_failing_mail_and_stopped_timers(
    desk, report, table, player, time
):
    now = timezone.now()
    Notice.objects.create(user=player, kind="turn", created_at=now, due_at=now, failures=2, last_error=MARKUP)
    time.jump(minutes=5)
    page = desk.get("/admin/").text
    for sign in (
        "ana reports a line by ben",
        f"Coloretto {table.id}",
        "to 1 person is failing",
        "timers have stopped",
    ):
        assert sign in page
    assert MARKUP not in page


def test_matches_are_found_by_player_and_filtered(desk, player, rival, third):
    ours, theirs = Table("kakuzu", player, rival), Table("sticks", third, free=2, pace="correspondence")

    def found(query):
        return set(re.findall(r"/match/(\w+)/change/", desk.get(f"/admin/games/match/?{query}").text))

    assert found("") == {ours.id, theirs.id}
    assert found("q=+BÉN") == found("game=kakuzu") == found(f"q={ours.id}") == {ours.id}
    assert found("pace__exact=correspondence") == found("status__exact=open") == {theirs.id}


@pytest.mark.parametrize(
    "probe",
    [
        "games/match/?seed__startswith=0",
        "games/match/?state__pile__0=pink",
        "games/match/?invite__gt=a",
        "games/deed/?match__seed__startswith=0",
        "games/report/?match__state__drawn=pink",
        "accounts/user/?password__startswith=m",
    ],
)
def test_a_list_cannot_be_used_to_spell_out_a_secret(desk, table, probe):
    assert desk.get(f"/admin/{probe}").status_code == 400


@pytest.mark.parametrize("game", GAMES)
def test_a_matchs_page_shows_its_table_but_nothing_hidden(game, desk, player, rival, third):
    def page(table):
        text = desk.get(f"/admin/games/match/{table.id}/change/").text
        assert table.match.seed not in text
        assert table.invite not in text
        return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", text.replace(table.id, ""))

    one, other = (Table(game, player, rival, third) for _ in range(2))
    redeal(other, partial(disguised, game))
    assert f'class="board {game}"' in page(one)
    assert "Deadline:" in page(one)
    assert page(one) == page(other)


def test_nothing_can_be_added_edited_or_deleted_even_by_the_owner(client, owner, table, report):
    client.force_login(owner)
    deed = LogEntry.objects.create(moderator=owner, action="warn", reason="x")
    before = [list(model.objects.values()) for model in (Match, LogEntry, Report)]
    for model, key in (("match", table.id), ("deed", deed.pk), ("report", report.pk)):
        for path in ("add/", f"{key}/delete/", f"{key}/change/", ""):
            form = {
                "action": "delete_selected",
                "_selected_action": key,
                "post": "yes",
                "seed": "0",
                "reason": "y",
            }
            client.post(f"/admin/games/{model}/{path}", form)
    assert [list(model.objects.values()) for model in (Match, LogEntry, Report)] == before


def test_an_action_needs_a_reason_and_a_doubled_form_acts_once(desk, table):
    form = follow(desk, desk.get(f"/admin/games/match/{table.id}/change/"), "Give time")
    assert "required" in send(desk, form, seconds=60, reason="  ").text
    assert "Done: Give time" in send(desk, form, seconds=60, reason="Tea\u2028time").text
    assert "already been done" in send(desk, form, seconds=60, reason="Tea").text
    assert (seconds_left(table), LogEntry.objects.get().reason) == (120, "Tea time")


def test_a_refused_action_says_why_and_keeps_the_reason(desk, table, player):
    form = follow(desk, desk.get(f"/admin/games/match/{table.id}/change/"), "Have the stand-in move now")
    table.play_turn(player)
    page = send(desk, form, seat=0, reason="Asleep").text
    assert "no longer waiting for this player" in page
    assert 'value="Asleep"' in page


@pytest.mark.parametrize("label", ["Hide the line", "Warn", "Mute", "Ban", "Close the report"])
def test_answering_a_report_closes_it_and_tells_the_reporter_only_that(label, desk, report, player, client):
    form = follow(desk, follow(desk, desk.get("/admin/"), str(report)), label)
    assert "It has been dealt with" in send(desk, form, reason=f"because {MARKUP}").text
    for path in ("games/deed/", "games/report/", f"accounts/user/{report.person_id}/change/"):
        page = desk.get(f"/admin/{path}").text
        assert ("&lt;img" in page, MARKUP in page) == (True, False)

    client.force_login(player)
    home = client.get("/").text
    assert ("has dealt with your report" in home, "because" in home) == (True, False)


def test_a_hidden_line_can_be_shown_again(desk, report, table):
    for label, hidden in (("Hide", True), ("Show again", False)):
        send(desk, follow(desk, desk.get(f"/admin/games/match/{table.id}/change/"), label), reason="x")
        assert ChatLine.objects.get().hidden is hidden


def test_a_moderator_cannot_close_a_report_about_themselves(desk, moderator, player):
    report = Report.objects.create(reporter=player, person=moderator, reason="Bossy")
    answer = desk.post(
        f"/admin/games/report/{report.pk}/act/close_report/", {"reason": "No", "ticket": uuid4()}
    )
    assert (answer.status_code, Report.objects.get().closed_at) == (403, None)


@pytest.mark.parametrize("junk", ["x", "9" * 30, "\0", "-1"])
def test_junk_in_an_address_or_a_form_is_no_server_error(junk, desk, table, player):
    for path in ("games/report", "accounts/user", "games/match"):
        assert desk.get(f"/admin/{path}/{junk}/change/").status_code == 404
        assert desk.get(f"/admin/{path}/", {"q": junk, "p": junk}, follow=True).status_code == 200
    form = dict.fromkeys(("line", "seat", "report", "ticket", "to", "seconds", "reason"), junk)
    for action in ("hide", "remove", "hand_over", "give_time"):
        assert desk.post(f"/admin/games/match/{table.id}/act/{action}/", form).status_code == 200
    assert not LogEntry.objects.exists()


def test_only_the_owner_changes_the_sites_settings(desk, owner):
    form = {"name": " Club  des Cinq ", "joining": "invited", "chat": "phrases"}
    assert desk.post("/admin/accounts/site/", form).status_code == 403
    desk.force_login(owner)
    desk.post("/admin/accounts/site/", form)
    site = Site.current()
    assert (site.name, site.joining, site.chat) == ("Club des Cinq", "invited", "phrases")


def test_a_report_of_somebody_who_then_deletes_their_account_stays_true(desk, report, player, rival):
    withdrawing.erase(rival.pk)
    page = desk.get(f"/admin/games/report/{report.pk}/change/")
    assert "ana reports Former player." in page.text
    send(desk, follow(desk, page, "Close the report"), reason="Gone")
    assert player.unread.get().to_reporter


def test_a_deleted_reporters_words_last_only_until_the_report_is_closed(desk, report, player):
    closed = Report.objects.create(reporter=player, reason="I am Ana", closed_at=timezone.now())
    withdrawing.erase(player.pk)
    assert "I am Ana" not in desk.get(f"/admin/games/report/{closed.pk}/change/").text
    page = desk.get(f"/admin/games/report/{report.pk}/change/")
    assert "Reason: see" in page.text
    send(desk, follow(desk, page, "Close the report"), reason="Fine")
    assert set(Report.objects.values_list("reason", flat=True)) == {""}


def test_a_seat_can_be_handed_to_a_guest_whose_name_is_clear(desk, table, third):
    def hand_to(name, seat=0):
        page = desk.get(f"/admin/games/match/{table.id}/act/hand_over/")
        return send(desk, page, seat=seat, to=name, reason="Bell").text

    lea, cleo, *_ = map(make_guest, ["Léa M.", "Cleo", "Léa", "Tom", "tom", "Ben"])
    assert "Nobody here has this name" in hand_to("Lé")
    assert "Several guests have this name" in hand_to("Tom")
    assert "Somebody at the table has this name" in hand_to("Ben (guest)")
    hand_to("lea  m.")
    hand_to("Cleo (guest)", seat=1)
    assert [seat.user for seat in table.match.seats.order_by("position")] == [lea, cleo]


def test_a_long_chat_comes_in_pages_and_the_latest_first(desk, table, rival):
    ChatLine.objects.bulk_create(
        ChatLine(match=table.match, author=rival, text=f"line {number}") for number in range(250)
    )
    url = f"/admin/games/match/{table.id}/change/"
    latest, first = desk.get(url).text, desk.get(url, {"chat": 1}).text
    assert re.findall(r"line (\d+)<", latest) == [str(number) for number in range(200, 250)]
    assert re.findall(r"line (\d+)<", first) == [str(number) for number in range(100)]
    assert 'href="?chat=2#chat">Earlier' in latest
    assert 'href="?chat=2#chat">Later' in first

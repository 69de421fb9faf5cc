import pytest
from django.utils import timezone

from accounts.models import Site
from games.chat import conversation
from games.models import ChatLine, Report
from tests.matches import Table

REASON = {"reason": "Rude."}


@pytest.fixture
def line(table, rival):
    return conversation.say(table.id, rival.pk, text="<b>you stink</b>")


def test_a_line_a_player_and_a_match_are_each_reported_from_the_table(ana, table, line, player, rival):
    for path in (f"line/{line.pk}/", f"player/{rival.pk}/", ""):
        url = f"{table.url}report/{path}"
        assert f'href="{url}"' in ana.get(table.url).text
        assert "What is wrong?" in ana.get(url).text
        assert "Thank you. You will hear" in ana.post(url, REASON, follow=True).text
    assert list(player.reports.order_by("pk").values_list("match", "person", "line")) == [
        (table.id, rival.pk, line.pk),
        (table.id, rival.pk, None),
        (table.id, None, None),
    ]


@pytest.mark.parametrize("reason", ["", " \u2028", "x" * 501])
def test_a_report_needs_a_short_reason(ana, table, reason):
    assert "errorlist" in ana.post(f"{table.url}report/", {"reason": reason}).text
    assert not Report.objects.exists()


def test_the_same_report_is_made_once_while_it_is_open(ana, table):
    for _click in range(2):
        ana.post(f"{table.url}report/", REASON)
    assert Report.objects.update(closed_at=timezone.now()) == 1
    ana.post(f"{table.url}report/", REASON)
    assert Report.objects.count() == 2


def test_the_line_and_the_reason_stay_text(ana, table, line):
    url = f"{table.url}report/line/{line.pk}/"
    ana.post(url, {"reason": "<i>one</i>\r\ntwo\u2028three"})
    page = ana.get(url).text
    assert "&lt;b&gt;you stink" in page
    assert "&lt;i&gt;one&lt;/i&gt; two three" in page


def test_nobody_reports_themselves(ben, table, line, rival):
    for path in (f"line/{line.pk}/", f"player/{rival.pk}/"):
        assert ben.post(f"{table.url}report/{path}", REASON).status_code in (404, 422)
    assert not Report.objects.exists()


def test_what_is_out_of_sight_cannot_be_reported(ana, table, line, rival, third):
    private = Table("coloretto", rival, third)
    secret = conversation.say(private.id, rival.pk, text="secret")

    def status(table, path):
        return ana.post(f"{table.url}report/{path}", REASON).status_code

    assert status(private, "") == status(private, f"line/{secret.pk}/") == 404
    assert status(table, f"line/{secret.pk}/") == status(table, f"player/{third.pk}/") == 404
    assert status(table, f"line/{10**30}/") == status(table, f"player/{10**30}/") == 404
    ChatLine.objects.update(hidden=True)
    assert status(table, f"line/{line.pk}/") == 404
    ChatLine.objects.update(hidden=False)
    Site(pk=1, chat="phrases").save()
    assert status(table, f"line/{line.pk}/") == 404
    assert not Report.objects.exists()


def test_somebody_who_spoke_and_left_can_still_be_reported(ana, player, rival):
    table = Table("coloretto", player, rival, free=1)
    conversation.say(table.id, rival.pk, text="bye")
    table.resign(rival)
    ana.post(f"{table.url}report/player/{rival.pk}/", REASON)
    assert Report.objects.get().person == rival

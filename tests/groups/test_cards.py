from dataclasses import replace

import pytest
from django.urls import reverse

from accounts import guests, limits
from accounts.models import Site, User
from accounts.sharing import codes
from games import tasks
from games.models import LogEntry, Pupil, SchoolClass
from tests.groups.conftest import NAMES, come_in, page_of
from tests.matches import Table

CLASSES = "/admin/games/schoolclass/"


def is_logged_in(client):
    return client.get("/class/here/").status_code == 200


def test_a_scanned_card_logs_in_only_once_its_button_is_pressed(client, school_class):
    pupil = school_class.roll()[0]
    assert "Hello, Ali!" in client.get(pupil.card_url).text
    assert not is_logged_in(client)
    client.post("/card/", {"code": f" {pupil.shown_code.lower().replace('0', 'o')} "})
    assert is_logged_in(client)
    assert client.session.get_expire_at_browser_close()


def test_a_cards_code_also_works_in_the_home_pages_box(client, school_class):
    client.post(reverse("enter_code"), {"code": school_class.roll()[0].shown_code})
    assert is_logged_in(client)


def test_a_card_works_on_a_site_that_takes_no_newcomers_and_all_year(school_class, time):
    site = Site.current()
    site.joining, site.guests = "nobody", False
    site.save()
    time.passes(days=300)
    tasks.tidy()
    assert is_logged_in(come_in(school_class.roll()[0]))


def test_wrong_codes_are_limited_so_that_none_can_be_guessed(client, school_class, monkeypatch):
    rate = limits.WRONG_CARDS
    guesses_a_year = rate.most * 366 * 86_400 / rate.seconds
    assert guesses_a_year * 1000 / len(codes.ALPHABET) ** len(school_class.roll()[0].code) < 1e-4

    monkeypatch.setattr(limits, "WRONG_CARDS", replace(rate, most=2))
    wrong = client.post("/card/", {"code": "AAAAA-AAAAA"})
    assert wrong.status_code == 404
    assert 'value="AAAAA-AAAAA"' in wrong.text
    assert client.get("/card/AAAAAAAAAA/").status_code == 404
    assert client.get(school_class.roll()[0].card_url).status_code == 429


def test_a_lost_card_is_replaced_and_its_finder_is_logged_out(
    desk, school_class, client, django_capture_on_commit_callbacks
):
    pupil = school_class.roll()[0]
    finder = come_in(pupil)
    with django_capture_on_commit_callbacks(execute=True):
        new = desk.post(
            page_of(school_class, "act/reissue"), {"pupil": pupil.pk, "reason": "Lost"}, follow=True
        )

    assert not is_logged_in(finder)
    assert client.get(pupil.card_url).status_code == 404
    renewed = school_class.roll()[0]
    assert renewed.user.guest_key != pupil.user.guest_key
    assert renewed.shown_code in new.text
    assert new.text.count('class="qr"') == 1
    assert is_logged_in(come_in(renewed))
    assert LogEntry.objects.get().person == pupil.user


def test_a_card_opens_neither_a_banned_pupils_account_nor_a_full_one(client, school_class):
    banned, grown = school_class.roll()[:2]
    User.objects.filter(pk=banned.user_id).update(is_active=False)
    guests.make_account(grown.user, "Bo", "a long enough password")
    for pupil in (banned, grown):
        client.post("/card/", {"code": pupil.code})
        assert "_auth_user_id" not in client.session


def test_removing_a_pupil_or_the_class_deletes_the_names(desk, school_class):
    desk.post(
        page_of(school_class, "act/remove_pupil"), {"pupil": school_class.roll()[0].pk, "reason": "Moved"}
    )
    assert list(map(str, school_class.roll())) == NAMES[1:]
    assert desk.post(page_of(school_class, "act/delete_class"), {"reason": "July"}).url == CLASSES
    assert not User.objects.filter(is_guest=True).exists()
    assert not SchoolClass.objects.exists()


@pytest.mark.parametrize("action", ["reissue", "remove_pupil", "delete_class"])
def test_only_the_owner_can_shut_out_a_pupil_whom_they_play_against(
    client, school_class, moderator, owner, action
):
    pupil = school_class.roll().last()
    table = Table("sticks", moderator, owner, pupil.user)
    cards = list(Pupil.objects.values())

    def act(teacher):
        client.force_login(teacher)
        return client.post(page_of(school_class, f"act/{action}"), {"pupil": pupil.pk, "reason": "Winning"})

    assert act(moderator).status_code == 403
    assert (list(Pupil.objects.values()), LogEntry.objects.count()) == (cards, 0)
    assert act(owner).status_code == 302
    assert table.seen().owner_has_ruled

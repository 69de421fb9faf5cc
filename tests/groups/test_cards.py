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


def test_pasted_names_are_checked_before_any_card_is_made(desk):
    pasted = "Nom\tPrénom\tNote\n\nMartin\tLéa\t<b>\nDubois\tLéa\t"
    check = desk.post(CLASSES, {"name": " CE2 <b> ", "pasted": pasted})
    assert "2 pupils were found" in check.text
    assert "<b>" not in check.text
    assert not SchoolClass.objects.exists()

    names = [entry.name for entry, _ in check.context["rows"]]
    cards = desk.post(CLASSES, {"name": "CE2", "pupil": names, "make": ""}, follow=True)

    assert sorted(map(str, Pupil.objects.all())) == ["Léa D.", "Léa M."]
    assert all(pupil.shown_code in cards.text for pupil in Pupil.objects.all())
    assert cards.text.count('class="qr"') == 2


@pytest.mark.parametrize(
    ("names", "sentence"),
    [
        (["Léa", "LEA"], "Another pupil has this name"),
        (["Léa", "Tom!"], "A name has only letters"),
        (["Léa", "admin"], "kept for the site"),
        (["", " "], "There is no name here"),
        ([f"Pupil {'x' * (n // 10)}{n % 10}" for n in range(101)], "at most 100 pupils"),
    ],
)
def test_a_wrong_name_is_explained_and_nothing_typed_is_lost(desk, names, sentence):
    answer = desk.post(CLASSES, {"name": "CE2", "pupil": names, "make": ""})
    assert sentence in answer.text
    assert all(f'value="{name}"' in answer.text for name in names)
    assert not SchoolClass.objects.exists()


def test_a_doubled_click_makes_one_class(desk):
    for _ in range(2):
        answer = desk.post(CLASSES, {"name": "CE2", "pupil": ["Léa"], "make": ""})
    assert answer.url == page_of(SchoolClass.objects.get(), "cards")
    assert Pupil.objects.count() == 1
    other = desk.post(CLASSES, {"name": "CE2", "pupil": ["Tom"], "make": ""})
    assert "already a class with this name" in other.text


def test_a_form_sent_again_much_later_leads_to_its_cards_but_a_new_one_with_that_name_is_refused(
    desk, school_class, time
):
    def checked():
        time.passes(minutes=1)
        check = desk.post(page_of(school_class, "names"), {"name": "CE2", "pasted": "Léa"})
        return {"name": "CE2", "pupil": ["Léa"], "make": "", "shown_at": check.context["shown_at"]}

    form = checked()
    for _ in range(2):
        time.passes(minutes=1)
        assert desk.post(page_of(school_class, "names"), form).url == page_of(school_class, "cards")
    assert "Another pupil has this name" in desk.post(page_of(school_class, "names"), checked()).text
    assert school_class.roll().count() == len(NAMES) + 1


def test_pupils_are_added_later(desk, school_class):
    check = desk.post(page_of(school_class, "names"), {"name": "CE2", "pasted": "PETIT Ali"})
    assert 'value="Ali P."' in check.text
    desk.post(page_of(school_class, "names"), {"name": "CE2", "pupil": ["Ali P."], "make": ""})
    assert school_class.roll().count() == len(NAMES) + 1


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


def test_a_moderator_gets_no_card_of_a_pupil_whom_they_play_against(desk, school_class, moderator, owner):
    rival, other, *_ = school_class.roll()
    table = Table("sticks", moderator, owner, rival.user)

    cards = desk.get(page_of(school_class, "cards")).text
    assert other.shown_code in cards
    assert rival.shown_code not in cards
    assert "left out, since you are playing against them: Ali" in cards
    assert not desk.get(page_of(school_class, "cards"), {"pupil": rival.pk}).context["cards"]

    desk.force_login(owner)
    assert rival.shown_code in desk.get(page_of(school_class, "cards")).text
    assert not table.seen().owner_has_ruled

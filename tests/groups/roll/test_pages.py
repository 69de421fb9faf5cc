import pytest

from games.models import Group, Pupil
from tests.groups.conftest import NAMES, page_of
from tests.matches import Table

CLASSES = "/admin/games/schoolclass/"


def test_pasted_names_are_checked_before_any_card_is_made(desk):
    pasted = "Nom\tPrénom\tNote\n\nMartin\tLéa\t<b>\nDubois\tLéa\t"
    check = desk.post(CLASSES, {"name": " CE2 <b> ", "pasted": pasted})
    assert "2 pupils were found" in check.text
    assert "<b>" not in check.text
    assert not Group.objects.exists()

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
    assert not Group.objects.exists()


def test_a_doubled_click_makes_one_class(desk):
    for _ in range(2):
        answer = desk.post(CLASSES, {"name": "CE2", "pupil": ["Léa"], "make": ""})
    assert answer.url == page_of(Group.objects.get(), "cards")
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

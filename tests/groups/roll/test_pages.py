import re

import pytest
from django.utils.html import strip_tags

from accounts.guests import make_guest
from accounts.refusals import Refusal
from games.engine.commands.joining import Join
from games.models import Group, Membership, Pupil
from games.models.match_state import person_of
from games.play.change import change
from tests.groups.conftest import NAMES, page_of
from tests.groups.roll.pasting import CLASSES, proposed, send_back
from tests.matches import Table


def test_pasted_names_are_checked_before_any_card_is_made(desk):
    pasted = "Nom\tPrénom\tNote\n\nMartin\tLéa\t<b>\nDubois\tLéa\t"
    check = desk.post(CLASSES, {"name": " CE2 <b> ", "pasted": pasted})
    assert "2 pupils were found" in check.text
    assert "<b>" not in check.text
    assert not Group.objects.exists()

    names = proposed(check)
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
    assert "already a class or a club with this name" in other.text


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


@pytest.fixture
def club(client, player):
    club = Group.objects.create(name="Les Pions", kind="club")
    Membership.objects.create(group=club, user=player, organises=True)
    client.force_login(player)
    return club


def test_an_organiser_makes_a_clubs_cards_but_sees_none_of_a_rivals(client, club, player):
    names = f"/groups/{club.pk}/names/"
    pages = [client.get(names), client.post(names, {"pasted": "PETIT Ana\nROY Bo"})]
    assert "2 members were found" in pages[-1].text
    pages.append(send_back(client, pages[-1], "make", pupil=["Bo", "Bo"]))
    assert "Another member has this name" in pages[-1].text
    for _ in range(2):
        assert send_back(client, pages[1], "make").url == f"/groups/{club.pk}/cards/"
    assert list(map(str, club.roll())) == ["Ana P.", "Bo"]

    rival, other = club.roll()
    Table("coloretto", player, rival.user)
    pages.append(cards := client.get(f"/groups/{club.pk}/cards/"))
    assert [pupil for pupil, _ in cards.context["cards"]] == [other]
    assert rival.code not in cards.text.replace("-", "")
    assert not any(re.search(r"\b(pupils?|class)\b", strip_tags(page.text), re.I) for page in pages)


def test_a_member_who_does_not_organise_gets_no_card(client, club):
    club.memberships.update(organises=False)
    assert client.get(f"/groups/{club.pk}/cards/").status_code == 403
    assert client.post(f"/groups/{club.pk}/names/", {"pupil": "Bo", "make": ""}).status_code == 403


def test_the_teacher_can_overrule_a_proposal_and_go_back_to_the_list(desk):
    check = desk.post(CLASSES, {"name": "CE2", "pasted": "Prénom;Surnom\nAlexandre;Alex"})
    assert "Prénom · Surnom" in check.text
    grid = send_back(desk, check, "point")
    assert proposed(grid) == []
    assert proposed(send_back(desk, grid, "pointed", columns=1)) == ["Alex"]
    assert "Alexandre;Alex</textarea>" in send_back(desk, grid, "edit").text


@pytest.mark.parametrize(
    ("ticks", "sentence"),
    [
        ({"columns": []}, "Tick the column"),
        ({"columns": 0, "rows": []}, "Tick at least one row"),
        ({"columns": 0, "family": 0}, "tick only the column of first names"),
        ({"columns": 1, "rows": 2}, "from 1 to 200 names"),
        ({"columns": 7}, "Select a valid choice"),
    ],
)
def test_a_wrong_tick_is_explained_and_the_list_is_kept(desk, ticks, sentence):
    grid = desk.post(CLASSES, {"name": "CE2", "pasted": "<b>;Roy\nAmy;Smith\nBen"})
    again = send_back(desk, grid, "pointed", **ticks)
    assert sentence in again.text
    assert "<b>" not in again.text
    assert proposed(send_back(desk, again, "pointed", columns=0, rows=[1, 2], family="")) == ["Amy", "Ben"]


@pytest.mark.parametrize(
    ("pasted", "sentence"),
    [(" ;\n", "no name here"), ("Bo\n" * 201, "at most 100 pupils"), ("Bo;" * 101, "at most 100 columns")],
)
def test_an_empty_or_a_huge_list_is_refused(desk, pasted, sentence):
    assert sentence in desk.post(CLASSES, {"name": "CE2", "pasted": pasted}).text


def test_classmates_whose_names_look_alike_can_join_one_table(desk):
    desk.post(CLASSES, {"name": "CE2", "pupil": ["Elia", "Ella"], "make": ""})
    elia, ella = (pupil.user for pupil in Group.objects.get().roll())
    table = Table("coloretto", elia, free=2)
    with pytest.raises(Refusal, match="name"):
        change(table.id, Join(person_of(make_guest("EIia").pk), table.invite))
    change(table.id, Join(person_of(ella.pk), table.invite))
    assert ella.seats.get().match_id == table.id

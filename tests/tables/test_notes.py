"""A private note that is saved from more than one page."""

import pytest

from games.models import Seat
from tests.matches import Table


@pytest.fixture
def save(client, player, rival):
    table = Table("coloretto", player, rival, pace="correspondence")
    client.force_login(player)
    return lambda headers=None, **form: client.post(f"{table.url}note/", form, headers=headers, follow=True)


def stored(player):
    return Seat.objects.get(user=player).note


@pytest.mark.parametrize(
    ("known", "typed", "outcome"),
    [
        (["plan\r\nnewer"], "other", "other"),
        (["plan\r\nnewer"], "", ""),
        (["plan", "plan\nnewer "], "other", "other"),
        ([""], "older", "plan\nnewer\nolder"),
        (["plan"], "plan\r\nolder", "plan\nnewer\nolder"),
        (["plan"], "", "plan\nnewer"),
        (["plan\ndropped"], "plan\ndropped", "plan\nnewer"),
        (["\0"], "new", "plan\nnewer\nnew"),
    ],
)
def test_a_page_replaces_only_a_note_that_it_has_seen_and_otherwise_adds_its_lines(
    save, player, known, typed, outcome
):
    save(note="plan\r\nnewer")
    for _ in range(2):
        assert save(note=typed, known=known, scripted="").json()["note"] == stored(player) == outcome


def test_without_javascript_the_page_names_its_note_and_says_when_two_were_joined(save):
    assert '<input type="hidden" name="known" value="newer"' in save(note="newer", known="").text
    page = save(note="older", known="").text
    assert "newer\nolder</textarea>" in page
    assert "had changed in another tab" in page


def test_two_full_notes_are_both_kept_and_a_third_is_handed_back(save, player):
    save(note="a" * 2000, known="")
    save(note="b" * 2000, known="")
    page = save(note="third", known="")
    assert (page.status_code, "third</textarea>" in page.text, "no room" in page.text) == (422, True, True)
    assert "no room" in save(note="third", known="", scripted="").json()["message"]
    assert stored(player) == "a" * 2000 + "\n" + "b" * 2000


def test_a_page_of_the_first_release_still_replaces_the_note(save, player):
    save(note="first")
    answer = save(note="second", headers={"HX-Request": "true"})
    assert (answer.text.strip(), stored(player)) == ("Saved.", "second")

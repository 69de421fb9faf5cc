import json

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import Site, User
from games.groups import members
from games.groups.roll import enrolling
from games.models import Group, LogEntry, Tournament
from tests.groups.conftest import NAMES, browser_of, come_in, url_of
from tests.matches import PASSWORD
from tests.safety.scene import routes


@pytest.fixture
def club(desk, player):
    """A moderator has made it, and has named `player` its organiser."""
    for _click in range(2):
        assert desk.post("/groups/new/", {"name": "Rooks", "kind": "club"}).status_code == 302
    desk.post(url_of(club := Group.objects.get(name="Rooks"), "act/name_organiser"), {"account": "ANA"})
    return club


def link_of(group):
    group.refresh_from_db()
    return f"/groups/join/{group.invite}/"


def test_an_account_joins_by_the_link_stays_itself_and_can_leave(club, rival):
    phone = browser_of(rival)
    assert "Join the group" in phone.get(link_of(club)).text
    assert phone.get(url_of(club)).status_code == 404
    for _click in range(2):
        assert phone.post(link_of(club)).url == url_of(club)
    assert url_of(club) in phone.get("/").text
    [exported] = json.loads(b"".join(phone.get("/settings/data/").streaming_content))["groups"]
    assert {"name": "Rooks", "kind": "club", "organiser": False}.items() <= exported.items()

    entry = Tournament.objects.create(group=club, format="swiss", name="Cup").entries.create(user=rival)
    for _click in range(2):
        assert phone.post(url_of(club, "leave")).url == "/groups/"
    entry.refresh_from_db()
    assert (phone.get(url_of(club)).status_code, entry.state) == (404, "withdrawn")


def test_leaving_the_group_does_not_undo_a_removal_from_its_tournament(club, rival):
    cup = Tournament.objects.create(group=club, format="swiss", name="Cup")
    cup.entries.create(user=rival, state="removed")
    members.leave(members.join(club, rival))
    assert cup.entries.get().state == "removed"


@pytest.mark.parametrize(("joining", "gets_in"), [("anyone", True), ("invited", True), ("nobody", False)])
def test_the_link_lets_a_newcomer_sign_up_unless_the_site_takes_nobody(club, client, joining, gets_in):
    Site.current().save()
    Site.objects.update(joining=joining)
    assert ("Sign up and join" in client.get(link_of(club)).text) == gets_in
    client.post(
        "/accounts/signup/", {"username": "zoe", "password1": PASSWORD, "next": link_of(club)}, follow=True
    )
    assert club.members().filter(username="zoe").exists() == gets_in


def test_a_link_that_was_replaced_or_turned_off_lets_nobody_in(club, player, rival):
    Site.current().save()
    Site.objects.update(joining="invited")
    organiser, old = browser_of(player), link_of(club)
    form = {"replaces": club.invite}
    organiser.post(url_of(club, "link"), form)
    new = link_of(club)
    organiser.post(url_of(club, "link"), form)
    assert old != new == link_of(club)
    organiser.post(url_of(club, "link"), {"close": ""})
    for link in (old, new):
        assert browser_of(rival).post(link).status_code == 404
        assert Client().get("/accounts/signup/", {"next": link}).status_code == 403


def test_a_full_group_refuses_a_newcomer(club, rival, monkeypatch):
    monkeypatch.setattr(members, "MOST_ACCOUNTS", 1)
    assert "This group is full" in browser_of(rival).post(link_of(club)).text
    assert club.members().count() == 1


def test_somebody_with_a_card_cannot_join_by_a_link(club, school_class):
    assert "This link is for accounts" in come_in(school_class.roll()[0]).post(link_of(club)).text
    assert club.members().count() == 1


def test_only_its_own_organisers_open_a_groups_tools(club, player, rival, tablet):
    members.join(club, rival)
    for_members, parts_of = {"group", "group_season", "member_is_here"}, dict(routes())
    names = {name for name, parts in parts_of.items() if "group_id" in parts} - {"leave_group", "group_table"}
    browsers = {"organiser": browser_of(player), "member": browser_of(rival), "another's organiser": tablet}
    for name in names:
        parts = {"group_id": club.pk, "number": 1, "action": "pause" if name == "group_all" else "reissue"}
        url = reverse(name, kwargs={part: parts[part] for part in parts_of[name]})
        admitted = {who for who, browser in browsers.items() if browser.post(url).status_code < 400}
        assert admitted == ({"organiser", "member"} if name in for_members else {"organiser"}), name
    assert browsers["organiser"].get("/admin/games/match/").status_code != 200


@pytest.mark.parametrize("action", ["name_organiser", "dismiss_organiser", "delete_class", "remove_member"])
def test_only_a_moderator_chooses_the_organisers_or_deletes_the_group(club, player, rival, desk, action):
    other = club.memberships.create(user=rival, organises=action != "name_organiser")
    form, before = {"account": "ben", "member": other.pk}, list(club.memberships.values())
    assert browser_of(player).post(url_of(club, f"act/{action}"), form).status_code == 403
    assert list(club.memberships.values()) == before
    assert desk.post(url_of(club, f"act/{action}"), form).status_code == 302
    assert list(club.memberships.values()) != before
    assert LogEntry.objects.first().action == action
    assert User.objects.filter(pk__in=[player.pk, rival.pk]).count() == 2


def test_a_removed_member_cannot_come_back_by_the_old_link(club, player, rival):
    member, link = members.join(club, rival), link_of(club)
    browser_of(player).post(url_of(club, "act/remove_member"), {"member": member.pk, "new_link": "on"})
    assert browser_of(rival).post(link).status_code == 404
    assert not club.is_shown_to(rival)


@pytest.mark.parametrize("path", ["name", "account", "delete"])
def test_a_pupil_cannot_rename_convert_or_delete_themselves(school_class, path):
    screen = come_in(school_class.roll()[0])
    assert f"/settings/{path}/" not in screen.get("/settings/").text
    form = {"name": "Zorro", "username": "Zorro", "password1": PASSWORD, "password": PASSWORD}
    assert screen.post(f"/settings/{path}/", form).status_code == 403
    assert screen.post("/accounts/signup/", form, follow=True).status_code == 403
    assert list(map(str, school_class.roll())) == NAMES


def test_an_organiser_corrects_a_pupils_name_and_replaces_their_card(tablet, school_class):
    pupil = school_class.roll()[0]
    assert (
        "Another pupil"
        in tablet.post(url_of(school_class, "act/rename"), {"pupil": pupil.pk, "name": "bo"}).text
    )
    tablet.post(url_of(school_class, "act/rename"), {"pupil": pupil.pk, "name": "Aly"})
    page = tablet.post(url_of(school_class, "act/reissue"), {"pupil": pupil.pk}, follow=True)
    renewed = school_class.roll()[0]
    assert (str(renewed), renewed.code == pupil.code) == ("Aly", False)
    assert renewed.shown_code in page.text


def test_a_card_cannot_be_given_the_name_of_an_account_in_the_club(club, player):
    enrolling.enrol(club, ["Zoe"])
    page = browser_of(player).post(url_of(club, "act/rename"), {"pupil": club.roll()[0].pk, "name": "Ana"})
    assert "Another member has this name" in page.text
    assert list(map(str, club.roll())) == ["Zoe"]


def test_an_organiser_cannot_touch_another_groups_pupil(club, player, school_class):
    form = {"pupil": school_class.roll()[0].pk}
    assert browser_of(player).post(url_of(club, "act/remove_pupil"), form).context["form"].errors
    assert list(map(str, school_class.roll())) == NAMES

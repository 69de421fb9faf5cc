import pytest

from accounts.models import User, UserManager
from tests.matches import PASSWORD, Table

TAKEN = "This name, or one that looks just like it, is taken."


def rename(browser, name):
    return browser.post("/settings/name/", {"username": name}, follow=True).text


@pytest.mark.parametrize("name", ["Zoé", "Ana"])
def test_a_new_name_is_the_one_to_log_in_with(client, browser, name):
    assert f">{name}</span></a>" in rename(browser, name)
    assert client.post("/accounts/login/", {"login": name.upper(), "password": PASSWORD}).url == "/"


@pytest.mark.parametrize("name", ["BEN", "b\u0435n", "admin", "Jean Luc", "x" * 31])
def test_a_name_that_sign_up_refuses_is_refused_and_stays_in_its_field(browser, player, rival, name):
    page = rename(browser, name)
    assert 'id="id_username_error"' in page
    assert f'value="{name}"' in page
    assert ">ana</span></a>" in page


def test_open_tables_show_the_new_name_and_history_keeps_its_order(
    browser, player, rival, time, told, django_capture_on_commit_callbacks
):
    past, running = Table("kakuzu", player, rival), Table("kakuzu", player, rival)
    past.resign(player)
    ended, version = past.match.touched_at, running.seen().version
    time.jump(seconds=5)
    with django_capture_on_commit_callbacks(execute=True):
        rename(browser, "Zoé")
    assert [told[table.id].sitters[0].name for table in (past, running)] == ["Zoé", "Zoé"]
    assert running.seen().version > version
    assert past.match.touched_at == ended


def test_whoever_loses_a_race_for_a_name_gets_the_sentence(client, browser, rival, monkeypatch):
    # As when the winner commits just after the loser has looked.
    monkeypatch.setattr(UserManager, "free_name", lambda self, typed, owner=None: typed)
    assert TAKEN in rename(browser, "Ben")
    assert TAKEN in client.post("/accounts/signup/", {"username": "Ben", "password1": PASSWORD}).text
    assert sorted(User.objects.values_list("username", flat=True)) == ["ana", "ben"]

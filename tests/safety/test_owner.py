from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Site, User
from tests.accounts.database import everything_stored
from tests.matches import PASSWORD

ZOE = {"username": "Zoé", "password1": PASSWORD}


def owner_link():
    call_command("ownerlink", stdout=(printed := StringIO()))
    return printed.getvalue().splitlines()[-1]


def owners():
    return list(User.objects.filter(is_superuser=True, is_staff=True).values_list("username", flat=True))


@pytest.mark.parametrize("joining", ["anyone", "invited", "nobody"])
def test_the_link_makes_the_owner_and_leads_to_the_desk_whoever_may_join(client, db, joining):
    Site.objects.create(pk=1, joining=joining)
    assert client.post(owner_link(), ZOE).url == "/admin/"
    assert owners() == ["Zoé"]
    assert client.get("/settings/").status_code == 200
    assert Site.current().joining == joining


def test_the_link_is_not_stored_and_opening_it_changes_nothing(client, page):
    link = owner_link()
    assert link.split("/")[-2] not in everything_stored()
    assert [browser.get(link).status_code for browser in (client, page, client)] == [200] * 3
    assert owners() == []


def test_somebody_who_is_logged_in_takes_ownership_and_the_link_dies(client, page):
    link = owner_link()
    assert page.post(link).url == "/admin/"
    assert client.post(link, ZOE).status_code == 404
    assert owners() == ["ana"]
    assert User.objects.count() == 1


def test_a_mistake_in_the_form_does_not_use_up_the_link(client, player):
    link = owner_link()
    assert "is taken" in client.post(link, ZOE | {"username": "Ana"}).text
    assert client.post(link, ZOE).url == "/admin/"


def test_a_fresh_link_ends_the_one_before(client, db):
    old, new = owner_link(), owner_link()
    assert [client.get(link).status_code for link in (old, new)] == [404, 200]


def test_a_site_that_has_an_owner_honours_no_link_and_prints_none(client, player):
    link = owner_link()
    User.objects.update(is_superuser=True, is_staff=True)
    assert client.post(link, ZOE).status_code == 404
    with pytest.raises(CommandError, match="ana owns this site"):
        owner_link()

"""A double click opens one table."""

from functools import partial

import pytest
from django.db import connection
from django.test import Client

from games.models import Match
from tests.system.playing import at_once

# The CSRF token is masked anew each time that a page is loaded.
FORM = {"seats": 3, "bots": 1, "pace": "live", "csrfmiddlewaretoken": "one page"}
buttons = pytest.mark.parametrize("path", ["/play/sticks/", "/new/sticks/"])


@buttons
def test_in_a_row_but_a_later_press_or_another_page_opens_a_new_one(path, client, player, rival, time):
    client.force_login(player)
    first = client.post(path, FORM).url
    time.jump(seconds=1)
    assert client.post(path, FORM).url == first
    client.post(path, FORM | {"csrfmiddlewaretoken": "another page"})
    time.jump(seconds=5)
    client.post(path, FORM)
    client.force_login(rival)
    client.post(path, FORM)
    assert Match.objects.count() == 4


@buttons
@pytest.mark.django_db(transaction=True)
def test_in_parallel(path, player):
    def press(browser):
        try:
            return browser.post(path, FORM).url
        finally:
            connection.close()

    browsers = [Client() for _ in range(3)]
    for browser in browsers:
        browser.force_login(player)
    urls = at_once([partial(press, browser) for browser in browsers])
    assert set(urls) == {Match.objects.get().get_absolute_url()}

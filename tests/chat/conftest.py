import pytest
from django.test import Client

from tests.matches import Table


@pytest.fixture
def table(player, rival):
    return Table("coloretto", player, rival, public=True)


@pytest.fixture
def browser_of():
    def browser_of(user):
        browser = Client()
        browser.force_login(user)
        return browser

    return browser_of


@pytest.fixture
def ana(browser_of, player):
    return browser_of(player)


@pytest.fixture
def ben(browser_of, rival):
    return browser_of(rival)

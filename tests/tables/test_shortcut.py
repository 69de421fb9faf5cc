"""A browser's later moves skip most of the middleware, and lose none of its checks or headers."""

import json

import msgspec
import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.guests import make_guest
from accounts.models import User
from tests.guests.links import reissued_link
from tests.matches import Table

TOKEN = "x" * 32


class Browser(Client):
    def __init__(self, table, user=None):
        super().__init__(enforce_csrf_checks=True)
        self.table, self.user, self.cookies["csrftoken"] = table, user, TOKEN
        if user:
            self.force_login(user)

    def move(self, headers=(), **changes):
        """Any move, once it is this player's turn. It notes whether the user was read by the ORM."""
        for other in self.table.people:
            if other != self.user:
                self.table.play_turn(other)
        sight = self.table.seen(self.user)
        move = json.dumps(msgspec.to_builtins(sight.legal_moves[0]))
        form = {"csrfmiddlewaretoken": TOKEN, "version": sight.version, "move": move} | changes
        headers = {"HX-Request": "true", "Tablee-Streaming": "1", **dict(headers)}
        self.steps = self.table.match.steps
        with CaptureQueriesContext(connection) as queries:
            answer = self.post(f"{self.table.url}move/", form, headers=headers)
        self.took_shortcut = not any('FROM "django_session"' in query["sql"] for query in queries)
        return answer

    @property
    def has_moved(self):
        return self.table.match.steps > self.steps


@pytest.fixture
def browser(player, rival):
    browser = Browser(Table("coloretto", player, rival), player)
    browser.first = browser.move()
    assert not browser.took_shortcut
    return browser


def test_a_later_move_takes_it_and_is_answered_with_the_same_headers_and_no_table(browser):
    answer = browser.move()
    assert (browser.took_shortcut, browser.has_moved) == (True, True)
    assert dict(answer.headers) == dict(browser.first.headers) | {
        "Tablee-Table": str(browser.table.seen().version)
    }
    assert 'id="table"' not in answer.text


@pytest.mark.parametrize(
    ("request_has", "status"),
    [
        ({"csrfmiddlewaretoken": "y" * 32}, 403),
        ({"headers": {"Origin": "https://elsewhere.example"}}, 403),
        ({"headers": {"Host": "elsewhere.example"}}, 400),
        ({"padding": "x" * 70_000}, 413),
    ],
)
def test_a_forged_or_oversized_move_is_still_refused(browser, request_has, status):
    assert (browser.move(**request_has).status_code, browser.has_moved) == (status, False)


@pytest.mark.parametrize(
    "end_login",
    [
        lambda: Session.objects.all().delete(),
        lambda: Session.objects.update(expire_date="2020-01-01T00:00:00Z"),
        lambda: User.objects.update(is_active=False),
        lambda: User.objects.update(password="another"),
    ],
    ids=["logout", "expiry", "ban", "new password"],
)
def test_the_end_of_a_login_holds_from_the_very_next_move(browser, end_login):
    end_login()
    assert browser.move()["HX-Redirect"].startswith("/accounts/login/")
    assert not browser.has_moved


def test_a_refusal_is_in_the_language_that_the_player_has_since_chosen(browser):
    User.objects.update(chosen_language="fr")
    answers = [browser.move(move="{}") for _ in range(2)]
    assert browser.took_shortcut
    assert ["ce jeu" in answer.text for answer in answers] == [True, True]


def test_a_lent_seat_never_takes_it_since_its_link_can_be_replaced(player):
    table = Table("coloretto", player, guest := make_guest("Léa"))
    browser = Browser(table)
    browser.user = guest
    browser.post(reissued_link(table, guest), {"csrfmiddlewaretoken": TOKEN})
    browser.move()
    assert browser.has_moved
    reissued_link(table, guest)
    browser.move()
    assert not browser.has_moved

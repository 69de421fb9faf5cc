"""A ban, a deletion or a second click that crosses something else."""

import re
import time
from contextlib import closing, contextmanager
from functools import partial

import httpx
import pytest

from tests.harness.site import PASSWORD
from tests.system.playing import at_once, start

pytestmark = pytest.mark.thorough

ROUNDS = 8


@contextmanager
def browser_of(site, player):
    """It gives a function that posts a form."""
    with closing(httpx.Client(base_url=site.url, timeout=60, trust_env=False)) as http:

        def post(path, **fields):
            return http.post(path, data=fields | {"csrfmiddlewaretoken": http.cookies["csrftoken"]})

        http.get("/accounts/login/")
        assert post("/accounts/login/", login=player.name, password=PASSWORD).status_code == 302
        post.get = http.get
        yield post


def after(seconds, action):
    time.sleep(seconds)
    return action()


def test_somebody_who_is_banned_while_they_join_is_not_left_seated(site):
    (moderator,), (host, *joiners) = site.players(1, moderator=True), site.players(ROUNDS + 1, password=None)
    with browser_of(site, moderator) as post:
        for turn, joiner in enumerate(joiners):
            match = host.open("sticks", 3)
            found = post.get("/admin/accounts/user/", params={"q": joiner.name}).text
            person = re.search(rf"/user/(\d+)/change/[^>]*>{joiner.name}<", found)[1]
            ban = partial(post, f"/admin/accounts/user/{person}/act/ban/", reason="Why not")
            join = partial(joiner.http.post, f"/matches/{match['id']}/join", json={"invite": match["invite"]})

            banned, joined = at_once([ban, partial(after, turn * 0.004, join)])

            assert (banned.status_code, joined.status_code in (200, 401, 403, 404)) == (302, True), (
                joined.text
            )
            assert joiner.name not in [seat["name"] for seat in host.look(match)["seats"]]


def test_an_account_that_is_deleted_while_a_rival_asks_for_a_rematch_is_gone(site):
    rival, *leavers = site.players(ROUNDS + 1)
    with browser_of(site, rival) as rivals_post:
        for turn, leaver in enumerate(leavers):
            match = start([leaver, rival], "kakuzu")
            leaver.resign(match)
            began = time.monotonic()
            with browser_of(site, leaver) as post:
                delete = partial(post, "/settings/delete/", password=PASSWORD)
                rematch = partial(rivals_post, f"/tables/{match['id']}/rematch/")
                # The deletion first checks the password, as the login did. The rematch aims at its end.
                delay = (time.monotonic() - began) * (0.5 + turn / 2 / ROUNDS)
                deleted, offered = at_once([delete, partial(after, delay, rematch)])

            assert (deleted.status_code, offered.status_code) == (302, 302)
            assert leaver.http.get(f"/matches/{match['id']}").status_code == 401
            assert leaver.name not in rivals_post.get(offered.headers["Location"]).text


def test_two_clicks_on_make_the_cards_lead_to_the_same_cards(site):
    (teacher,) = site.players(1, moderator=True)
    with browser_of(site, teacher) as post:
        for turn in range(3):
            form = {"name": f"{teacher.name} {turn}", "pupil": ["Ali", "Bo"], "make": ""}
            first, second = at_once([partial(post, "/admin/games/schoolclass/", **form)] * 2)
            assert (first.status_code, second.status_code) == (302, 302)
            assert first.headers["Location"] == second.headers["Location"]
            assert post.get(first.headers["Location"]).text.count('class="qr"') == 2

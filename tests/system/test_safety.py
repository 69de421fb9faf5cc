"""Whole sites, with their limits on."""

import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest

from accounts import limits
from tests.harness.migrated import ROOT, copy_sqlite_to
from tests.harness.site import PASSWORD, Site
from tests.harness.waiting import eventually
from tests.specimens import GAMES_OF_TURNS
from tests.system.probes import assert_clean, get, query
from tests.system.stream import Stream

PUBLIC = "https://games.example.org"
TOKEN = "a" * 32


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("home"), TABLEE_RATE_LIMITS="on") as site:
        yield site
    assert_clean(site.log)


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("proxied"), TABLEE_RATE_LIMITS="on", SITE_URL=PUBLIC) as site:
        yield site
    assert_clean(site.log)


def request(site, path, form=None, **headers):
    """A GET, or a form's POST."""
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    headers |= {"Cookie": f"csrftoken={TOKEN}", "X-CSRFToken": TOKEN}
    headers["Origin"] = site.environment.get("SITE_URL", site.url)
    method = "GET" if form is None else "POST"
    return httpx.request(method, site.url + path, data=form, headers=headers, timeout=120, trust_env=False)


def addresses_counted(site, *forwarded):
    """A sign-up is counted in one row for each address."""
    [(before,)] = query(site, "SELECT count(*) FROM cache")
    for addresses in forwarded:
        assert request(site, "/accounts/signup/", {}, X_Forwarded_For=addresses).status_code == 200
    [(after,)] = query(site, "SELECT count(*) FROM cache")
    return after - before


@pytest.mark.parametrize("way", ["embedded", "production"])
def test_serve_prints_a_link_that_makes_one_owner_of_those_who_race(tmp_path, way, request_settings):
    with Site(tmp_path, **request_settings(way)) as site:
        address, link = re.findall(r"http://\S+", site.log)
        assert address == f"{site.url}/"

        def claim(name):
            return request(site, link.removeprefix(site.url), {"username": name, "password1": PASSWORD})

        with ThreadPoolExecutor(4) as pool:
            answers = list(pool.map(claim, ["ana", "ben", "cleo", "dan"]))
        assert sorted(answer.status_code for answer in answers) == [302, 404, 404, 404]
        assert query(site, "SELECT is_superuser FROM accounts_user") == [(True,)]
    with site:
        assert site.log.count("/owner/") == 1


@pytest.fixture
def request_settings(request):
    return lambda way: request.getfixturevalue("production") if way == "production" else {}


def test_a_class_that_logs_in_at_the_bell_is_not_refused(home):
    with ThreadPoolExecutor(30) as pool:
        # With no password there is no slow hash, so they all reach the counts together.
        forms = [{"login": f"pupil-{number}"} for number in range(30)]
        answers = list(pool.map(lambda form: request(home, "/accounts/login/", form), forms))
    assert {answer.status_code for answer in answers} == {200}


def test_a_program_that_plays_match_after_match_against_instant_bots_meets_no_limit(home):
    [program] = home.players(1, password=None)
    for game in GAMES_OF_TURNS:
        match = program.open(game, 3, bots=["easy", "easy"])
        with Stream(program, match) as stream:
            while (match := stream.until(lambda match: match["legal_moves"] or match["result"]))[
                "legal_moves"
            ]:
                program.move(match, match["legal_moves"][0])
        assert match["status"] == "finished"


def test_a_user_has_so_many_streams_and_closing_one_makes_room(home):
    ana, ben = home.players(2, password=None)
    match = ana.open("sticks", 3, public=True)

    def ask(player):
        with player.http.stream("GET", f"/matches/{match['id']}/events") as answer:
            return answer.status_code

    with ExitStack() as stack:
        streams = [stack.enter_context(Stream(ana, match)) for _ in range(limits.STREAMS.most)]
        assert (ask(ana), ask(ben)) == (429, 200)
        assert ana.http.get(f"/matches/{match['id']}/events").json()["error"] == "too_many"
        streams[0].response.close()
        eventually(lambda: ask(ana) == 200)


def test_with_no_proxy_a_forwarded_address_is_ignored(home):
    assert addresses_counted(home, "203.0.113.1", "203.0.113.2", "203.0.113.3") == 1


def test_behind_a_proxy_only_the_address_that_it_added_counts(proxied):
    assert addresses_counted(proxied, "203.0.113.1", "203.0.113.2") == 2
    assert addresses_counted(proxied, "198.51.100.1, 203.0.113.1", "127.0.0.1, 203.0.113.1") == 0


def test_a_proxy_on_another_machine_is_believed_once_it_is_listed(tmp_path):
    with Site(tmp_path, TABLEE_RATE_LIMITS="on", SITE_URL=PUBLIC, TABLEE_PROXIES="192.0.2.0/28") as site:
        assert addresses_counted(site, "203.0.113.1, 192.0.2.7", "203.0.113.2, 192.0.2.7") == 2
        assert addresses_counted(site, "203.0.113.3, 192.0.2.99", "203.0.113.4, 192.0.2.99") == 1


def test_a_proxy_on_ipv4_is_believed_by_a_site_that_listens_on_ipv6(tmp_path):
    if not socket.has_dualstack_ipv6():
        pytest.skip("Skipped for want of IPv6.")
    with Site(tmp_path, options=["--host", "::"], TABLEE_RATE_LIMITS="on", SITE_URL=PUBLIC) as site:
        assert addresses_counted(site, "203.0.113.1", "203.0.113.2") == 2


def test_check_deploy_is_clean_with_an_https_address(tmp_path):
    site = Site(tmp_path, SITE_URL=PUBLIC, TABLEE_HSTS="preload")
    done = site.run("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (0 silenced)" in done.stdout, done.stderr


def test_hsts_claims_only_the_host_by_default_which_check_deploy_accepts(proxied):
    assert request(proxied, "/").headers["Strict-Transport-Security"] == "max-age=31536000"
    done = proxied.run("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (2 silenced)" in done.stdout, done.stderr


def test_hsts_claims_subdomains_if_the_operator_asks(tmp_path):
    with Site(tmp_path, SITE_URL=PUBLIC, TABLEE_HSTS="subdomains") as site:
        assert (
            request(site, "/").headers["Strict-Transport-Security"] == "max-age=31536000; includeSubDomains"
        )


def test_a_site_that_starts_with_few_open_files_takes_more_connections_than_that(tmp_path):
    limited = ("sh", "-c", 'ulimit -S -n 64 && exec "$@"', "sh", sys.executable, ROOT / "manage.py")
    copy_sqlite_to(tmp_path / "data")
    with Site(tmp_path, limited) as site, ExitStack() as browsers:
        for _ in range(100):
            browsers.enter_context(socket.create_connection(("127.0.0.1", site.port)))
        assert get(site, "/").status_code == 200
    assert_clean(site.log)


@pytest.mark.parametrize("said", [{}, {"X_Forwarded_Proto": "https"}, {"X_Forwarded_Proto": "https, http"}])
@pytest.mark.parametrize("host", [{}, {"Host": "games.example.org"}])
def test_a_proxy_that_ends_tls_causes_no_redirect_whatever_it_passes_on(proxied, said, host):
    answer = request(proxied, "/accounts/login/", {"login": "ana"}, **said, **host)
    assert answer.status_code == 200
    assert answer.headers["Strict-Transport-Security"].startswith("max-age=31536000")
    assert answer.headers["Cross-Origin-Opener-Policy"] == "same-origin"
    assert "Secure" in answer.headers["Set-Cookie"]


def test_a_request_that_is_said_to_be_plain_goes_to_https_but_not_the_health_check(proxied):
    answer = request(proxied, "/history/?page=2", X_Forwarded_Proto="http")
    assert (answer.status_code, answer.headers["Location"]) == (301, f"{PUBLIC}/history/?page=2")
    assert "Content-Security-Policy" in answer.headers
    assert "ok" in get(proxied, "/healthz").json()
    assert "ok" in request(proxied, "/healthz", X_Forwarded_Proto="http").json()

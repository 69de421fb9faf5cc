"""No byte in a request makes a 500, on either database. The sites' fixtures also check their logs."""

import httpx
import pytest

from tests.harness.site import PASSWORD

TOKEN = "a" * 32
PARAMETERS = ["a*=bad''%ff", "a*0*=x; a*=y", "charset=hex", "charset=undefined", "charset*=utf-8''%00"]


def ask(site, method, path, cookie="other=1", headers=(), **body):
    headers = {"Cookie": f"csrftoken={TOKEN}; {cookie}", "X-CSRFToken": TOKEN, **dict(headers)}
    return httpx.request(method, site.url + path, headers=headers, timeout=60, trust_env=False, **body)


@pytest.fixture(scope="module")
def login(site):
    [player] = site.players(1, moderator=True)
    answer = ask(site, "POST", "/accounts/login/", data={"login": player.name, "password": PASSWORD})
    return f"sessionid={answer.cookies['sessionid']}"


def test_a_cookie_with_a_nul_is_ignored_and_the_others_are_not(site, login):
    odd = r'sessionid="abcdefgh\000"'
    assert ask(site, "GET", "/settings/", odd).status_code == 302
    assert ask(site, "GET", "/settings/", f"{login}; {odd}").status_code == 200


@pytest.mark.parametrize("parameter", PARAMETERS)
def test_an_odd_parameter_of_a_media_type_is_ignored(site, parameter):
    kind = f"application/x-www-form-urlencoded; {parameter}"
    headers = {"Content-Type": kind, "Accept": f"text/html; {parameter}, */*"}
    answer = ask(site, "POST", "/accounts/login/?next=%2F", headers=headers, content="login=Zo%C3%A9")
    assert (answer.status_code, 'value="Zoé"' in answer.text) == (200, True)


def test_a_multipart_form_keeps_its_boundary(site):
    assert 'value="Zoé"' in ask(site, "POST", "/accounts/login/", files={"login": (None, "Zoé")}).text


@pytest.mark.parametrize("path", ["/join/a%00/", "/tables/a%00/", "/players/a%00/", "/static/a%00.css"])
def test_a_path_with_a_nul_leads_nowhere(site, login, path):
    assert ask(site, "GET", path, login).status_code == 404


def test_a_search_for_a_nul_finds_nothing(site, login):
    assert ask(site, "GET", "/admin/accounts/user/?q=%00", login).status_code == 200

import re

from accounts.models import MAX_TOKENS, Token
from tests.accounts.database import everything_stored


def make(browser, label="my bot"):
    return browser.post("/settings/tokens/", {"label": label}).text


def secret_in(page):
    return re.search(r"tablee_[\w-]{43}", page)[0]


def api_status(client, secret):
    return client.get("/api/v1/matches", headers={"Authorization": f"Bearer {secret}"}).status_code


def test_a_token_works_is_shown_once_and_is_not_stored(client, browser):
    secret = secret_in(make(browser))
    assert api_status(client, secret) == 200
    assert secret not in browser.get("/settings/tokens/").text
    assert secret not in everything_stored()


def test_reloading_the_page_makes_no_second_token(browser):
    make(browser)
    assert "You already have a token for this." in make(browser)
    assert Token.objects.count() == 1


def test_the_limit_is_stated_and_kept(browser):
    for number in range(MAX_TOKENS):
        assert f"up to {MAX_TOKENS}." in make(browser, f"bot {number}")
    assert "Revoke one first." in make(browser)
    assert Token.objects.count() == MAX_TOKENS


def test_revoking_a_token_stops_it_and_ends_the_streams(client, browser, player, dismissed):
    secret = secret_in(make(browser))
    browser.post("/settings/tokens/revoke/", {"token": Token.objects.get().pk})
    assert api_status(client, secret) == 401
    assert dismissed == [player.pk]


def test_only_its_owners_post_revokes_a_token(client, browser, rival):
    make(browser)
    token = {"token": Token.objects.get().pk}
    browser.get("/settings/tokens/revoke/", token)
    client.force_login(rival)
    client.post("/settings/tokens/revoke/", token)
    assert Token.objects.count() == 1

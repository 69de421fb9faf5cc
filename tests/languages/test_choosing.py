"""The language follows the browser, until somebody chooses."""

import pytest
from django.test import Client

from accounts.models import Token, User
from tests.matches import PASSWORD, Table
from tests.safety.markup import elements

FRENCH_BROWSER = {"Accept-Language": "fr-CA,fr;q=0.9,en;q=0.5"}


def device(user=None, **given):
    client = Client(**given)
    if user:
        client.force_login(user)
    return client


def language_of(answer):
    assert dict(elements(answer.text))["html"]["lang"] == answer["Content-Language"]
    return answer["Content-Language"]


def switch(client, page, language):
    """Presses the button at the foot of that page."""
    fields = {field.get("name"): field.get("value") for tag, field in elements(page.text) if tag == "input"}
    form = {name: fields[name] for name in ("csrfmiddlewaretoken", "next")}
    return client.post("/language/", form | {"language": language}, follow=True)


@pytest.mark.parametrize(("asked", "given"), [("fr-CA,fr;q=0.9", "fr"), ("de,fr;q=0.5", "fr"), ("de", "en")])
def test_it_follows_the_browser(db, client, asked, given):
    assert language_of(client.get("/", headers={"Accept-Language": asked})) == given


def test_a_visitor_switches_stays_on_the_page_and_switches_back(db):
    visitor = device(enforce_csrf_checks=True)
    page = switch(visitor, visitor.get("/rules/sticks/?from=home"), "fr")
    assert page.redirect_chain == [("/rules/sticks/?from=home", 302)]
    assert "Règles de Bâtonnets" in page.text
    switch(visitor, page, "en")
    assert language_of(visitor.get("/", headers=FRENCH_BROWSER)) == "en"


def test_the_answer_to_a_form_leads_back_to_the_form(player):
    browser = device(player)
    refused = browser.post(
        "/settings/", {"confirming": "?"}, headers={"Referer": "http://testserver/settings/"}
    )
    assert switch(browser, refused, "fr").redirect_chain == [("http://testserver/settings/", 302)]


def test_the_desk_has_the_switch(moderator):
    desk = device(moderator)
    assert "Bureau de la modération" in switch(desk, desk.get("/admin/"), "fr").text


def test_an_account_keeps_its_choice_on_another_device_and_in_its_mail(player, rival, time, mailoutbox):
    device(player).post("/language/", {"language": "fr"})
    assert language_of(device(player).get("/", headers={"Accept-Language": "en"})) == "fr"
    table = Table("coloretto", rival, player, pace="correspondence")
    table.play_turn(rival)
    time.passes(minutes=5)
    subjects = [mail.subject for mail in mailoutbox if mail.to == [player.email]]
    assert set(subjects) == {"Coloretto chez ben"}


def test_a_forgotten_password_is_mailed_in_the_chosen_language(player, settings, mailoutbox):
    settings.TABLEE_SENDS_MAIL = True
    device(player).post("/language/", {"language": "fr"})
    device().post("/accounts/password/reset/", {"email": player.email})
    assert [mail.subject for mail in mailoutbox] == ["Un nouveau mot de passe pour Tablée"]


@pytest.mark.parametrize(("before", "after"), [("", "fr"), ("en", "en")])
def test_a_visitors_choice_goes_only_to_an_account_that_has_none(player, before, after):
    User.objects.update(chosen_language=before)
    visitor = device()
    visitor.post("/language/", {"language": "fr"})
    visitor.post("/accounts/login/", {"login": player.name, "password": PASSWORD}, follow=True)
    assert language_of(device(player).get("/")) == after


@pytest.mark.parametrize("chooses", ["before logging in", "after logging in"])
def test_one_persons_choice_does_not_go_to_the_next_at_that_device(player, rival, chooses):
    tablet = device()
    steps = [("/language/", {"language": "fr"}), ("/accounts/login/", {"login": "ana", "password": PASSWORD})]
    for url, form in steps if chooses == "before logging in" else reversed(steps):
        tablet.post(url, form)
    assert language_of(tablet.post("/accounts/logout/", follow=True)) == "fr"
    assert (
        language_of(tablet.post("/accounts/login/", {"login": "ben", "password": PASSWORD}, follow=True))
        == "en"
    )
    saved = User.objects.order_by("pk").values_list("chosen_language", "language")
    assert list(saved) == [("fr", "fr"), ("", "en")]


def test_another_language_is_refused_and_another_site_is_not_led_to(player):
    browser = device(player)
    assert browser.post("/language/", {"language": "de"}).status_code == 400
    assert User.objects.get().chosen_language == ""
    assert browser.post("/language/", {"language": "fr", "next": "//example.org/"})["Location"] == "/"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"game": "sticks"}, "Il manque seats."),
        ({"game": "sticks", "seats": 3, "sits": 3}, "sits n’est pas un champ de cet appel."),
        ({"game": "sticks", "seats": "3"}, "seats n’est pas valide."),
        ({"game": "sticks", "seats": 9}, "Une partie de"),
    ],
)
def test_the_api_refuses_in_french(player, body, message):
    headers = FRENCH_BROWSER | {"Authorization": f"Bearer {Token.objects.issue(player, 'test')}"}
    answer = Client(headers=headers).post("/api/v1/matches", body, "application/json")
    assert answer.json()["message"].startswith(message)

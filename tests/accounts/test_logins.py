from datetime import timedelta

import pytest
from allauth.account.adapter import get_adapter
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts import limits
from accounts.models import User
from tests.matches import PASSWORD

DOORS = {
    "login": ("/accounts/login/", {"login": "ana", "password": PASSWORD}),
    "sign-up": ("/accounts/signup/", {"username": "Zoé", "password1": PASSWORD}),
}
NEW = "another long password"


def enter(door="login", **more):
    client = Client(headers={"Accept": "text/html"})
    path, fields = DOORS[door]
    assert client.post(path, fields | more).status_code == 302
    return client


def is_in(client):
    return client.get("/settings/").status_code == 200


@pytest.mark.parametrize("door", DOORS)
def test_a_login_lasts_a_year_from_its_last_use(player, time, door):
    client = enter(door)
    for pause in ({"hours": 23}, {"days": 365}, {"days": 365}):
        time.jump(**pause)
        assert is_in(client)
    time.jump(days=367)
    assert not is_in(client)


def test_a_login_and_its_cookie_are_renewed_once_a_day_at_most(player, time):
    client = enter()
    renewed = []
    for hour in range(7, 57, 7):
        time.jump(hours=7)
        if cookie := client.get("/").cookies.get("sessionid"):
            renewed.append((hour, cookie["max-age"] // (24 * 60 * 60)))
    assert renewed == [(28, 366), (56, 366)]


@pytest.mark.parametrize("door", DOORS)
def test_on_a_shared_device_it_ends_with_the_browser_or_within_a_day(player, time, door):
    client = enter(door, shared="on")
    assert not client.cookies["sessionid"]["max-age"]
    assert not client.cookies["sessionid"]["expires"]
    time.jump(hours=23)
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW})
    assert is_in(client)
    assert Session.objects.get().expire_date < timezone.now() + timedelta(hours=2)
    time.jump(hours=2)
    assert not is_in(client)


def test_clearsessions_removes_only_logins_that_have_ended(player, time):
    enter(shared="on")
    home = enter()
    time.jump(days=2)
    call_command("clearsessions")
    assert Session.objects.get().pk == home.cookies["sessionid"].value


def test_logging_out_everywhere_ends_my_logins_and_streams_and_nobody_elses(player, rival, dismissed):
    phone, laptop, rivals = enter(), enter(), enter(login="ben")
    page = laptop.post("/settings/log-out-everywhere/", follow=True).text
    assert "You are logged out on every device." in page
    assert [is_in(client) for client in (phone, laptop, rivals)] == [False, False, True]
    assert dismissed == [player.pk]


def test_changing_the_password_ends_the_other_logins_and_the_streams(player, dismissed):
    phone, laptop = enter(), enter()
    laptop.post("/accounts/password/change/", {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW})
    assert [is_in(phone), is_in(laptop)] == [False, True]
    assert dismissed == [player.pk]
    assert is_in(enter(password=NEW))


def test_somebody_with_no_password_can_choose_one(client, db):
    client.force_login(User.objects.create_user("eve"))
    assert "Choose a password" in client.get("/accounts/password/change/", follow=True).text
    client.post("/accounts/password/set/", {"password1": NEW, "password2": NEW})
    assert User.objects.get().check_password(NEW)


def test_a_closed_account_is_told_so(client, player):
    User.objects.update(is_active=False)
    assert "This account is closed" in client.post(*DOORS["login"], follow=True).text


def try_login(typed, password=PASSWORD):
    """Gives the status, and the error that the form shows."""
    answer = Client().post("/accounts/login/", {"login": typed, "password": password})
    return answer.status_code, list(answer.context["form"].non_field_errors()) if answer.context else []


def test_an_address_logs_in_only_once_it_is_verified(player):
    address = player.emailaddress_set.create(email="ana.of.the.very.long.address@example.org")
    assert try_login(address.email) == try_login("nobody@example.org") != (302, [])
    player.emailaddress_set.update(verified=True)
    assert is_in(enter(login=f" {address.email.upper()} "))


def test_an_address_with_an_account_is_answered_like_one_without_up_to_the_limit_and_past_it(verified):
    for _try in range(3):
        try_login("ana", "wrong")
    tries = range(limits.WRONG_PASSWORDS.most + 1)
    known, unknown = (
        [try_login(typed, "wrong") for _ in tries] for typed in (verified.email, "no@example.org")
    )
    assert known == unknown
    assert [status for status, _errors in known[-2:]] == [200, 429]


def test_a_name_and_its_address_share_their_tries_until_the_password_is_reset(player, verified):
    for _try in range(limits.WRONG_PASSWORDS.most // 2):
        wrong = [try_login(typed, "wrong") for typed in ("ana", verified.email)]
    assert [try_login(typed) for typed in ("ana", verified.email)] == wrong
    get_adapter().set_password(player, NEW)
    assert try_login(verified.email, NEW) == (302, [])

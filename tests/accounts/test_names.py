import pytest
from django.core.management import CommandError, call_command

from accounts.models import Token, User
from tests.matches import PASSWORD

REFUSED = [
    *("Alice", "ALICE", " alice ", "aIice", "a1ice", "alicé", "ａｌｉｃｅ"),
    *("\u0430lice", "\u0430\u04cf\u0456\u0441\u0435", "ΑLΙCΕ"),
    *("ali\u200bce", "ali\u200dce", "alice\ufe0f", "alice\u3164", "ali\u00adce", "\u202ealice"),
    *("admin", "AdmIn", "Moderator", "modérateur", "Tablee", "bot", "Bot-Pip", "bot_mo", "BotZia"),
    *("", "-", "Jean Luc", "<b>", "a@b.org", "a\nb", "x" * 31),
]


@pytest.fixture
def alice(db):
    return User.objects.create_user("alice")


def sign_up(client, name, **more):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD} | more)


@pytest.mark.parametrize("name", REFUSED, ids=ascii)
def test_a_look_alike_reserved_or_malformed_name_is_refused_by_both_doors(client, alice, name):
    assert 'id="id_username_error"' in sign_up(client, name).text
    with pytest.raises(CommandError):
        call_command("adduser", "--", name)
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Zoé", "ZOÉ"),
        ("Zoé", " zoe\u0301 "),
        ("Zoé", "zoe"),
        ("Jean-Luc", "jean-luc"),
        ("Émile_2", "émile_2"),
        ("Маша", "МАША"),
        ("Νίκος", "ΝΊΚΟΣ"),
        ("山田たろう", "山田たろう"),
        ("अनुष्का", "अनुष्का"),
    ],
)
def test_a_real_name_is_fine_and_logs_in_however_it_is_typed(client, alice, name, typed):
    assert sign_up(client, name).status_code == 302
    client.post("/accounts/logout/")
    assert name not in client.get("/").text
    assert name in client.post("/accounts/login/", {"login": typed, "password": PASSWORD}, follow=True).text


def test_a_refused_sign_up_keeps_what_was_typed(client, alice):
    page = sign_up(client, "Alice", email="a@example.org").text
    assert all(f'value="{typed}"' in page for typed in ("Alice", "a@example.org", PASSWORD))


def test_all_spellings_of_a_name_share_one_limit_on_wrong_passwords(client, player):
    for spelling in ["ana", "Ana", "aná", "ANA", "àna"] * 2:
        client.post("/accounts/login/", {"login": spelling, "password": "wrong"})
    assert "Too many failed" in client.post("/accounts/login/", {"login": "anä", "password": PASSWORD}).text


def test_adduser_ends_with_a_token_that_is_stored_only_as_a_hash(db, capsys):
    call_command("adduser", " Zoé ", email="Zoe@Example.org", password="pw", moderator=True)
    token = capsys.readouterr().out.splitlines()[-1]
    user = Token.objects.owner_of(token)
    assert (user.username, user.is_staff, user.check_password("pw")) == ("Zoé", True, True)
    assert user.emailaddress_set.get(verified=True).email == "zoe@example.org"
    assert token not in str(list(Token.objects.values()))


def test_adduser_with_a_bad_address_makes_no_account(db):
    with pytest.raises(CommandError, match="valid email"):
        call_command("adduser", "zoe", email="nowhere")
    assert not User.objects.exists()

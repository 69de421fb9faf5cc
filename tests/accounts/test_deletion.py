import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts.models import Token, User
from games.engine.values.progress import MoveClock
from games.models import Match, Seat, Status
from games.rules.registry import GAMES
from games.tables import opening
from tests.accounts.database import everything_stored
from tests.matches import PASSWORD, Table


def delete(client, password=PASSWORD):
    return client.post("/settings/delete/", {"password": password}, follow=True).text


def log_in(name):
    client = Client()
    assert client.post("/accounts/login/", {"login": name, "password": PASSWORD}).url == "/"
    return client


def played(game, *people):
    table = Table(game, *people)
    for quitter in people[1:]:
        table.resign(quitter)
    return table


@pytest.mark.parametrize("game", GAMES)
def test_the_others_finish_and_keep_their_history_and_the_name_and_address_are_gone(
    game, rival, third, time, told, dismissed, django_capture_on_commit_callbacks
):
    leaver = User.objects.create_user("Wilhelmina", "w.secret@example.org", PASSWORD)
    EmailAddress.objects.create(user=leaver, email=leaver.email, verified=True, primary=True)
    Token.objects.issue(leaver, "Wilhelmina's bot")
    running = Table(game, leaver, rival, third)
    hosted, joined = Table(game, leaver, rival, free=1), Table(game, rival, leaver, free=1)
    past, other_past = played(game, leaver, rival, third), played(game, rival, leaver, third)
    offered, invited_to = opening.rematch(past.id, leaver.pk), opening.rematch(other_past.id, rival.pk)
    assert Seat.objects.get(match=invited_to.id, user=leaver).invited
    Seat.objects.filter(user=leaver).update(note="Wilhelmina's plan")
    phone, laptop = log_in("Wilhelmina"), log_in("Wilhelmina")
    results = list(past.match.seats.values("score", "rank"))

    with django_capture_on_commit_callbacks(execute=True):
        assert "Your account is deleted." in delete(laptop)

    stored = everything_stored().lower()
    assert "wilhelmina" not in stored
    assert "w.secret" not in stored
    assert phone.get("/settings/").status_code == 302
    assert leaver.pk in dismissed
    for match_id in (running.id, hosted.id, joined.id, past.id, other_past.id, offered.id, invited_to.id):
        assert "Wilhelmina" not in [sitter.name for sitter in told[match_id].sitters]

    assert hosted.match.status == Match.objects.get(pk=offered.id).status == Status.CANCELLED
    assert joined.seen().names == ["ben", "", ""]
    assert [seat.user for seat in Seat.objects.filter(match=invited_to.id)] == [rival, third]
    assert opening.rematch(past.id, rival.pk).status == Status.OPEN
    assert list(past.match.seats.values("score", "rank")) == results

    running.people.remove(leaver)
    running.finish(time)
    assert running.match.status == Status.FINISHED
    assert running.seen().seats[0].rank == 3
    rivals = log_in("ben")
    for path in (running.url, past.url, "/history/"):
        assert "Former player" in rivals.get(path).text
    assert rivals.get(hosted.url).status_code == 200


def test_a_paused_match_of_two_ends_when_one_of_them_goes(player, rival, time):
    table = Table("coloretto", player, rival, clock=MoveClock(2))
    time.passes(minutes=5)
    assert table.match.status == Status.PAUSED
    delete(log_in("ana"))
    assert table.match.status == Status.FINISHED
    assert table.seen(rival).your_seat.rank == 1


@pytest.mark.parametrize("password", ["", "not the password"])
def test_without_the_password_nothing_is_deleted(browser, player, rival, password):
    table = Table("kakuzu", player, rival)
    assert 'id="id_password_error"' in delete(browser, password)
    assert User.objects.filter(pk=player.pk).exists()
    assert table.match.status == Status.PLAYING


def test_the_password_cannot_be_guessed_here_without_limit(browser):
    for _try in range(10):
        delete(browser, "a guess")
    assert "too many tries" in delete(browser)


def test_somebody_with_no_password_is_only_asked_to_confirm(client, db):
    client.force_login(User.objects.create_user("eve"))
    assert 'type="password"' not in client.get("/settings/delete/").text
    assert User.objects.exists()
    client.post("/settings/delete/")
    assert not User.objects.exists()

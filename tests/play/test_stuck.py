"""A match that raises an error holds up nothing but itself."""

import pytest

from accounts.models import User
from games.engine import bot_moves
from games.models import ChatLine
from games.moderation import matches, people
from games.moderation.interventions import Intervention
from games.play import outages, timers
from games.players import withdrawing
from tests.matches import Table


@pytest.fixture(params=["its timeout", "the stand-in"])
def stuck(request, player, rival, third, time, monkeypatch):
    """The player is to move. With the stand-in broken, even their forfeit fails."""
    table = Table("coloretto", player, rival, third, public=True)
    broken = "finish_turn" if request.param == "its timeout" else "choose"
    monkeypatch.setattr(bot_moves, broken, lambda *arguments: 1 / 0)
    time.jump(seconds=61)
    timers.sweep()
    assert table.match.stuck_since
    table.can_go_without_player = broken == "finish_turn"
    return table


@pytest.mark.parametrize("settles", [True, False])
def test_it_can_be_read_and_cancelled_after_an_outage(
    settles, stuck, player, moderator, client, time, monkeypatch
):
    outages.note_web_running()
    time.jump(minutes=5)
    outages.note_web_running()
    if not settles:
        monkeypatch.setattr("games.engine.settling._ask", lambda referee: 1 / 0)

    for user, path in [
        (player, stuck.url),
        (moderator, "/"),
        (moderator, f"/admin/games/match/{stuck.id}/change/"),
    ]:
        client.force_login(user)
        assert client.get(path).status_code == 200
    timers.sweep()
    assert stuck.match.stuck_since
    matches.cancel(Intervention(moderator, "Stuck"), stuck.id)
    assert stuck.match.status == "cancelled"


@pytest.mark.parametrize("how", ["ban", "deletion"])
def test_a_player_is_taken_out_of_it_and_of_their_other_matches(how, stuck, player, rival, moderator):
    other = Table("kakuzu", player, rival)
    people.ban(Intervention(moderator, "Rude"), player.pk) if how == "ban" else withdrawing.erase(player.pk)

    assert not User.objects.filter(pk=player.pk, is_active=True).exists()
    assert other.match.status == "finished"
    seen = stuck.seen(rival)
    expected = ("playing", "forfeited") if stuck.can_go_without_player else ("cancelled", "present")
    assert (seen.status, seen.seats[0].presence) == expected


def test_it_shows_a_new_name(stuck, player, rival, moderator):
    version = stuck.seen(rival).version
    people.rename(Intervention(moderator, "Rude"), player.pk, "Anna")
    assert stuck.seen(rival).version > version


def test_the_owner_who_plays_in_it_can_still_act(stuck, player, rival):
    rival.is_staff = rival.is_superuser = True
    line = ChatLine.objects.create(match=stuck.match, author=player, text="rude")
    matches.hide(Intervention(rival, "Rude"), line.pk)
    people.suspend(Intervention(rival, "Rude"), player.pk, 3600)
    assert stuck.match.progress["owner_has_ruled"]

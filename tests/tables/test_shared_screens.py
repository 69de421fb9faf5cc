"""Companions: named seats that are played on somebody's screen."""

import json
import re

import pytest

from accounts.guests import make_guest
from accounts.models import Token
from games.display.headline import headline
from games.engine.commands.hosting import SendAway
from games.engine.commands.joining import Leave, SayReady
from games.engine.commands.playing import Resign, TakeDevice
from games.engine.values.progress import MoveClock
from games.models import Match, Seat
from games.moderation import matches
from games.moderation.interventions import Intervention
from games.play.change import change
from games.play.reading import look
from games.players import withdrawing
from games.rules.game import Sharing
from games.rules.registry import GAMES
from games.tables import opening, seating
from tests.matches import Table, refused
from tests.replay import replayed_scores
from tests.specimens import specimen_of


@pytest.fixture
def table(player, rival):
    """ana and Léa share a screen, and ben has his own."""
    return Table("coloretto", player, rival, companions=["Léa"])


@pytest.fixture
def sticks(player, rival):
    return Table("sticks", player, rival, companions=["Léa"], options={"rounds": 1})


@pytest.fixture
def page(client, player):
    client.force_login(player)
    return client


@pytest.fixture
def intervention(moderator):
    return Intervention(moderator, "A reason")


def presences(table, by=None):
    return [seat.presence for seat in table.seen(by).seats]


@pytest.mark.parametrize("game", [key for key, rules in GAMES.items() if rules.sharing is not Sharing.NEVER])
def test_one_screen_plays_two_seats_to_the_end(player, rival, time, game):
    table = Table(game, player, rival, companions=["Léa"], options=specimen_of(game).short_options)
    table.finish(time)
    assert set(table.match.moves.filter(kind="move").values_list("seat", "by")) == {
        (n, "player") for n in range(3)
    }
    assert replayed_scores(table) == [seat.score for seat in table.seen().seats]
    assert headline(table.seen()) != "You win!"


def test_a_double_click_does_not_play_the_next_seats_turn(table, player):
    table.move(player, {"type": "draw"})
    version = table.seen().version
    assert table.move(player, {"type": "place", "row": 0}, version).you == 1
    with refused("stale"):
        table.move(player, {"type": "take", "row": 0}, version)


def test_a_hand_is_in_no_page_or_stream_until_its_player_takes_the_device(sticks, page, player, rival):
    def shown():
        return page.get(sticks.url).text + page.get(f"{sticks.url}events/").text

    def table_with(hands):
        Match.objects.update(state=state | {"hands": hands})
        return page.get(sticks.url).context["table"]

    for seat, name in enumerate(["ana", "Léa"]):
        state, others = sticks.match.state, sticks.seen(rival).version
        hands = state["hands"]
        assert f"Pass the device to {name}." in shown()
        guess = {"move": f'{{"type":"play","card":{hands[seat][0]}}}', "version": sticks.seen().version}
        assert 'name="move"' not in shown() + page.get(sticks.url, guess).text
        assert table_with([[card % 50 + 1 for card in hand] for hand in hands]) == table_with(hands)

        page.post(f"{sticks.url}take/", {"version": sticks.seen().version})

        assert all(f'"Play {card}"' in shown() for card in hands[seat])
        only_theirs = [hand if place == seat else [1] * len(hand) for place, hand in enumerate(hands)]
        assert table_with(only_theirs) == table_with(hands)
        assert sticks.seen(rival).version == others
        sticks.move(player)
    assert "stays hidden until its turn" in shown()
    assert sticks.seen().cover.hand == ()


def test_a_late_tap_does_not_show_the_next_players_hand(sticks, player, time):
    version = sticks.seen().version
    time.passes(seconds=61)
    with refused("stale"):
        change(sticks.id, TakeDevice(player.pk, version))
    assert sticks.seen().cover


def test_a_pause_covers_the_hand_again_and_the_last_at_the_screen_needs_no_cover(sticks, player):
    change(sticks.id, TakeDevice(player.pk, sticks.seen().version))
    assert sticks.seen().cover is None
    sticks.agree("pause")
    assert sticks.seen().cover
    sticks.agree("resume")
    assert sticks.seen().cover
    change(sticks.id, Resign(player.pk, 1))
    assert sticks.seen().cover is None


def test_a_game_that_cannot_be_shared_says_so(page, player, monkeypatch):
    monkeypatch.setattr(type(GAMES["kezao"]), "sharing", Sharing.NEVER)
    table = Table("kezao", player, free=1)
    for answer in (
        page.get("/new/kezao/"),
        page.get(table.url),
        page.post(f"{table.url}share/", {"name": "Léa"}),
    ):
        assert "each player needs a screen" in answer.text
    with refused("screen_each"):
        Table("kezao", player, companions=["Léa"])


def test_the_form_takes_names_and_one_screen_has_no_clock_and_no_tap(page):
    form = {"seats": 3, "bots": 0, "pace": "live"}
    assert "too few seats" in page.post("/new/sticks/", form | {"companions": "a, b, c"}).text
    assert 'value="Léa, LEA"' in page.post("/new/sticks/", form | {"companions": "Léa, LEA"}).text
    sight = page.post("/new/sticks/", form | {"companions": " Léa  M. ,Tom, "}, follow=True).context["sight"]
    assert (sight.names, sight.status, sight.deadline) == (["ana", "Léa M.", "Tom"], "playing", None)


@pytest.mark.parametrize("name", ["", "<b>", "Ana", "Bot Pip", "x" * 31, "a\0b"])
def test_a_name_that_will_not_do_gets_a_sentence(page, player, name):
    table = Table("coloretto", player, free=2)
    assert "errorlist" in page.post(f"{table.url}share/", {"name": name}).text
    assert Seat.objects.count() == 1


def test_a_namesake_who_comes_later_is_told_apart(player, rival):
    assert Table("coloretto", player, rival, companions=["Ben"]).seen().names == [
        "ana",
        "Ben (with ana)",
        "ben",
    ]


def test_anybody_seated_brings_companions_who_leave_with_them(player, rival, outsider):
    table = Table("coloretto", player, rival, free=3, public=True)
    for name in ("Tom", "Tom", "Zoé"):
        seating.add_companion(table.id, rival.pk, name)
    with refused("not_seated"):
        seating.add_companion(table.id, outsider.pk, "Max")
    with refused("free_seat"):
        change(table.id, Leave(rival.pk, 0))
    change(table.id, Leave(rival.pk, 2))
    assert table.seen().names == ["ana", "ben", "", "Zoé", ""]
    change(table.id, SendAway(player.pk, 1, table.seen().version))
    assert table.seen().names == ["ana", "", "", "", ""]


def test_a_guest_cannot_take_a_companions_name_and_the_host_can_help_them_on_any_turn(player, page):
    table = Table("coloretto", player, free=1, companions=["Léa"], starter=1)
    with refused("name_at_table"):
        table.join(make_guest("lea"))
    table.join(make_guest("Mamie"))
    assert "Help a guest back in" in page.get(table.url).text
    assert "Mamie" in page.get(f"{table.url}guests/").text


def test_one_tap_makes_a_screen_ready(player, rival):
    table = Table("coloretto", player, rival, companions=["Léa"], ask_ready=True)
    assert len(table.seen().not_ready) == 3
    change(table.id, SayReady(player.pk))
    assert [seat.name for seat in table.seen().not_ready] == ["ben"]


def test_a_screen_consents_once(table, player, rival):
    table.agree("pause", rival, player)
    assert table.match.status == "paused"
    table.agree("resume", player, rival)
    assert table.match.status == "playing"


def test_one_seat_resigns_or_the_whole_screen(table, page, player, time):
    assert "Léa resigns" in page.get(f"{table.url}resign/").text
    for seat in ("2", "x", "0", "0"):
        page.post(f"{table.url}resign/", {"seat": seat})
    assert presences(table) == ["forfeited", "present", "present"]
    time.passes(seconds=20)
    assert table.move(player).you == 1
    page.post(f"{table.url}resign/")
    assert [seat.rank for seat in table.seen().seats] == [3, 2, 1]


def test_a_companion_who_wanders_off_is_away_alone_until_the_screen_says_so(page, player, time):
    table = Table("coloretto", player, bots=1, companions=["Léa"], clock=MoveClock(10))
    while presences(table)[1] == "present":
        while table.seen().you == 0 and table.seen().legal_moves:
            table.move(player)
        time.passes(seconds=3)
    assert (table.seen().you, table.match.status) == (0, "playing")
    assert "The stand-in plays for Léa." in page.get(table.url).text
    page.post(f"{table.url}return/")
    assert presences(table) == ["present"] * 3


def test_a_companions_turn_is_mailed_to_the_screens_user(player, rival, time, mailoutbox):
    table = Table("sticks", player, rival, companions=["Léa"], pace="correspondence")
    table.move(player)
    time.passes(minutes=10)
    [mail] = [mail for mail in mailoutbox if mail.to == [player.email]]
    assert "It is Léa’s turn, on your screen." in mail.body


def test_companions_come_to_a_rematch_with_their_screen_or_not_at_all(table, player, rival):
    table.resign(player)
    declined = opening.rematch(table.id, rival.pk)
    assert [sitter.invited for sitter in declined.sitters] == [True, True, False]
    change(declined.id, Leave(player.pk))
    assert look(declined.id, rival.pk).names == ["", "", "ben"]
    change(declined.id, Leave(rival.pk))

    opening.rematch(table.id, rival.pk)
    sight = look(opening.rematch(table.id, player.pk).id, player.pk)
    assert (sight.status, sight.names, sight.you) == ("playing", ["ana", "Léa", "ben"], 1)


def test_deleting_the_account_forfeits_its_companions_and_erases_their_names(table, player, rival):
    withdrawing.erase(player.pk)
    sight = table.seen(rival)
    assert (sight.status, sight.names) == ("finished", ["Former player", "Former player", "ben"])
    assert look(opening.rematch(table.id, rival.pk).id, rival.pk).names == ["", "", "ben"]


def test_a_program_plays_whichever_of_its_seats_is_awaited_and_lists_the_match_once(client, player):
    bearer = {"Authorization": f"Bearer {Token.objects.issue(player, 'bot')}"}

    def post(path, **body):
        return client.post(f"/api/v1/matches{path}", body, "application/json", headers=bearer).json()

    match = post("", game="sticks", seats=3, companions=["Léa", "Tom"], starter=0)
    match = post(f"/{match['id']}/moves", move=match["legal_moves"][0], version=match["version"])
    assert (match["you"], match["screen"], len(match["legal_moves"])) == (1, [0, 1, 2], 9)
    assert client.get("/api/v1/matches", headers=bearer).json()["count"] == 1


@pytest.mark.parametrize(("seat", "left"), [(1, ["present", "forfeited"]), (0, ["forfeited", "forfeited"])])
def test_a_moderator_removes_a_companion_alone_or_a_user_with_theirs(table, intervention, player, seat, left):
    matches.remove(intervention, table.id, seat)
    assert presences(table)[:2] == left
    assert table.match.deeds.get().person == player


def test_a_seat_that_is_handed_over_takes_its_companions_along(sticks, intervention, player, rival, third):
    matches.hand_over(intervention, sticks.id, 0, third)
    assert sticks.seen(third).screen == [0, 1]
    with refused("not_found"):
        sticks.seen(player)
    matches.hand_over(intervention, sticks.id, 0)
    assert [bool(seat.bot) for seat in sticks.seen(rival).seats] == [True, True, False]


def test_a_companions_seat_can_be_handed_to_a_player_with_a_screen(sticks, intervention, player, third):
    matches.hand_over(intervention, sticks.id, 1, third)
    sight = sticks.seen(player)
    assert (sight.names, sight.screen, sight.cover) == (["ana", "cleo", "ben"], [0], None)


def test_a_kezao_button_plays_for_its_own_half_and_is_too_late_after_the_close(page, player, time):
    table = Table("kezao", player, companions=["Léa"], options={"dice": 1, "open_hands": True})
    table.move(player)
    time.passes(seconds=1)
    ids = re.findall(r' id="([^"]+)"', page.get(table.url).text)
    assert len(ids) == len(set(ids))
    version = table.seen().version

    def press(seat):
        move = json.dumps({"type": "pass", "for_seat": seat})
        return page.post(
            f"{table.url}move/", {"move": move, "version": version}, headers={"HX-Request": "true"}
        )

    assert press(1).status_code == 200
    assert table.seen().view.done == (False, True)
    assert press(0).status_code == 200
    late = press(1)
    assert late.status_code == 409
    assert "Too late!" in late.text

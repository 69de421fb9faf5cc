"""Each action on a match, on each game. Kezao is caught in the middle of a race."""

import pytest

from games.engine import bot_moves
from games.engine.values.progress import BankClock
from games.models import LogEntry, Match
from games.models.record import record_of
from games.moderation import matches
from games.moderation.interventions import Intervention
from games.play import timers
from games.rules.registry import GAMES
from tests.matches import Table, refused, seconds_left
from tests.replay import replay, replayed_scores
from tests.specimens import specimen_of

SETTINGS = [*((game, "live") for game in GAMES), ("kezao", "correspondence")]


@pytest.fixture
def intervention(moderator):
    return Intervention(moderator, "The <bell> rang")


@pytest.fixture(params=SETTINGS, ids="-".join)
def table(request, player, rival, third, time):
    game, pace = request.param
    table = Table(game, player, rival, third, pace=pace, options=specimen_of(game).short_options)
    if game == "kezao":
        table.move(player, {"type": "roll", "dice": ["with", "with"]})
        time.passes(seconds=2)
        view = table.seen().view
        table.move(
            player, {"type": "play", "card": next(card.id for card in view.hand if view.rule.admits(card))}
        )
    return table


def check_it_was_told_and_logged(table, action, client):
    assert LogEntry.objects.filter(action=action, match=table.id, reason="The <bell> rang").count() == 1
    bystander = table.people[-1]
    client.force_login(bystander)
    assert "Reason: The &lt;bell&gt; rang" in client.get(f"{table.url}events/").text
    assert bystander.unread.filter(deed__action=action).exists()


def check_it_plays_on_and_replays(table, time):
    """A few turns tell as much as the whole match, which resignations then cut short."""
    before = table.match.moves.filter(by="player").count()
    for _ in range(3):
        time.passes(seconds=2)
        for user in table.people:
            table.play_turn(user)
    assert table.match.moves.filter(by="player").count() > before
    for user in table.people:
        if not table.seen().is_over:
            table.resign(user)
    assert replayed_scores(table) == [seat.score for seat in table.seen().seats]


def test_a_pause_stops_the_clocks_until_a_moderator_resumes(table, intervention, player, time, client):
    matches.pause(intervention, table.id)
    if table.seen().racing:
        assert table.seen().status == "playing"
        matches.close_throw(intervention, table.id)
    assert table.seen().status == "paused"
    with refused("held"):
        table.agree("resume")
    check_it_was_told_and_logged(table, "pause", client)
    time.passes(days=5)
    matches.resume(intervention, table.id)
    assert seconds_left(table) == table.seen().clock.seconds
    check_it_was_told_and_logged(table, "resume", client)
    check_it_plays_on_and_replays(table, time)


def test_time_is_added_to_the_clocks_that_run(table, intervention, client):
    if table.seen().deadline is None:
        with refused("no_clock"):
            matches.give_time(intervention, table.id, 300)
        matches.close_throw(intervention, table.id)
    before = seconds_left(table)
    matches.give_time(intervention, table.id, 300)
    assert seconds_left(table) == before + 300
    check_it_was_told_and_logged(table, "give_time", client)


def test_the_stand_in_moves_now_and_it_is_no_timeout(table, intervention, time, client):
    seat = table.seen().waiting_on[0]
    matches.move_now(intervention, table.id, seat)
    assert table.match.moves.filter(seat=seat, by="stand-in").exists()
    assert seat not in table.seen().waiting_on
    assert table.seen().seats[seat].timeouts == 0
    check_it_was_told_and_logged(table, "move_now", client)
    check_it_plays_on_and_replays(table, time)


def test_closing_a_throw_judges_the_cards_played_so_far(table, intervention, time, client):
    if table.match.game != "kezao":
        with refused("no_throw"):
            matches.close_throw(intervention, table.id)
        assert not LogEntry.objects.exists()
        return
    matches.close_throw(intervention, table.id)
    assert (table.seen().view.throw, table.seen().view.hand_sizes) == (1, (6, 7, 7))
    check_it_was_told_and_logged(table, "close_throw", client)
    check_it_plays_on_and_replays(table, time)


@pytest.mark.parametrize("seconds", [0, 2], ids=["in the cue", "while cards may be spotted"])
def test_a_throw_closes_even_when_it_only_waits_for_its_own_timer(seconds, player, rival, intervention, time):
    table = Table("kezao", player, rival, options={"spot_mistakes": True, "dice": 1, "points": 1})
    table.move(player)
    time.passes(seconds=seconds)
    if seconds:
        table.move(player)
    matches.close_throw(intervention, table.id)
    assert table.seen().view.throw == 1


def test_a_removed_player_forfeits_and_the_others_finish(table, intervention, time, client):
    matches.remove(intervention, table.id, 0)
    check_it_was_told_and_logged(table, "remove", client)
    table.finish(time)
    assert replayed_scores(table) == [seat.score for seat in table.seen().seats]
    assert table.seen().seats[0].rank == 3


def test_a_seat_is_handed_to_a_bot(table, intervention, player, time, client):
    matches.hand_over(intervention, table.id, 0)
    with refused("not_found"):
        table.seen(player)
    assert player.unread.exists()
    table.people.remove(player)
    assert (table.seen().seats[0].name, table.seen().seats[0].presence) == ("Bot Pip", "present")
    check_it_was_told_and_logged(table, "hand_over", client)
    check_it_plays_on_and_replays(table, time)


def test_a_seat_is_handed_to_a_player_with_its_cards_but_not_its_note(
    table, intervention, player, outsider, time
):
    table.match.seats.update(note="mine")
    view = table.seen(player).view
    matches.hand_over(intervention, table.id, 0, outsider)
    table.people[0] = outsider
    assert (table.seen(outsider).view, outsider.seats.get().note) == (view, "")
    check_it_plays_on_and_replays(table, time)


def test_a_cancelled_match_has_no_result(table, intervention, client):
    matches.cancel(intervention, table.id)
    assert (table.seen().status, table.seen().legal_moves, table.match.due_at) == ("cancelled", (), None)
    check_it_was_told_and_logged(table, "cancel", client)


def test_only_a_finished_match_is_annulled_and_it_keeps_its_moves(table, intervention, time, client):
    with refused("not_finished"):
        matches.annul(intervention, table.id)
    check_it_plays_on_and_replays(table, time)
    played = record_of(table.seen())["moves"]
    matches.annul(intervention, table.id)
    assert (table.seen().status, {seat.rank for seat in table.seen().seats}) == ("cancelled", {None})
    replay(record := record_of(table.seen()))
    assert (record["moves"][:-1], record["result"]) == (played, None)
    check_it_was_told_and_logged(table, "annul", client)


def test_time_is_added_to_a_bank_that_is_not_running(player, rival, intervention):
    table = Table("coloretto", player, rival, clock=BankClock(100))
    matches.give_time(intervention, table.id, 60, seat=1)
    assert (seconds_left(table), table.seen().seats[1].bank) == (100, 160_000)


def test_a_forfeited_seat_can_be_given_new_life(player, rival, third, outsider, intervention, time):
    table = Table("coloretto", player, rival, third, clock=BankClock(100))
    time.passes(seconds=101)
    matches.hand_over(intervention, table.id, 0, outsider)
    assert (table.seen(outsider).seats[0].presence, table.seen(outsider).seats[0].bank) == (
        "present",
        100_000,
    )


def test_whoever_loses_a_seat_at_a_public_table_gets_a_newer_version(player, rival, intervention):
    table = Table("kezao", player, rival, pace="correspondence", public=True)
    table.move(player, {"type": "roll", "dice": ["with", "with"]})
    before = table.move(player).version
    matches.hand_over(intervention, table.id, 0)
    assert (table.seen(player).you, table.seen(player).version > before) == (None, True)


def test_nobody_gets_to_see_a_second_hand_by_a_hand_over(player, rival, third, moderator, intervention):
    table = Table("sticks", player, rival, third)
    with refused("own_seat"):
        matches.hand_over(intervention, table.id, 0, moderator)
    with refused("already_seated"):
        matches.hand_over(intervention, table.id, 0, rival)
    matches.hand_over(intervention, table.id, 0)
    with refused("already_seated"):
        matches.hand_over(intervention, table.id, 1, player)


def test_a_match_that_is_stuck_on_an_error_can_be_cancelled(player, rival, intervention, time, monkeypatch):
    table = Table("coloretto", player, rival)
    monkeypatch.setattr(bot_moves, "choose", lambda *arguments: 1 / 0)
    time.jump(seconds=61)
    timers.sweep()
    assert table.match.stuck_since
    matches.cancel(intervention, table.id)
    assert (table.match.status, table.match.stuck_since) == ("cancelled", None)


def test_a_moderator_cannot_act_on_their_own_match(player, moderator, intervention):
    table = Table("kakuzu", player, moderator)
    before = list(Match.objects.values())
    with refused("own_match"):
        matches.cancel(intervention, table.id)
    assert (list(Match.objects.values()), LogEntry.objects.count()) == (before, 0)


def test_the_owner_can_and_the_table_then_says_so(player, owner, client):
    table = Table("kakuzu", player, owner)
    client.force_login(player)
    assert "owner, who plays here" not in client.get(table.url).text
    matches.give_time(Intervention(owner, "Tea"), table.id, 60)
    assert "owner, who plays here" in client.get(table.url).text


def test_a_moderator_cannot_unseat_the_owner(player, owner, intervention):
    table = Table("kakuzu", player, owner)
    for action in (matches.remove, matches.hand_over):
        with refused("owner"):
            action(intervention, table.id, 1)


def test_a_ruling_that_a_timeout_overtook_is_refused_and_the_timeout_stands(player, rival, moderator, time):
    table = Table("coloretto", player, rival)
    time.jump(seconds=61)
    with refused("not_awaited"):
        matches.move_now(Intervention(moderator, "Too slow"), table.id, 0)
    assert table.seen().seats[0].timeouts == 1

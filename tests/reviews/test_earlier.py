"""Looking back on a running match shows what the reader saw then, and never more."""

import re
from random import Random

import msgspec
import pytest

from games.display.position import render_position
from games.models import Move
from games.moderation import matches
from games.moderation.interventions import Intervention
from games.play.reading import look_back_as_seen
from games.reviews.catching_up import MOST_STEPS, pictures_since_your_move
from games.rules.registry import GAMES
from tests.matches import Table
from tests.specimens import disguised
from tests.tables.test_secrets import ROLL, everything_sent_to


def by_mail(game, *people, **terms):
    return Table(game, *people, pace="correspondence", public=True, **terms)


def play(table, moves, luck, after_each=lambda: None):
    for _ in range(moves):
        user = luck.choice([user for user in table.people if table.seen(user).legal_moves])
        table.move(user, msgspec.to_builtins(luck.choice(table.seen(user).legal_moves)))
        after_each()


def views_of(table, user):
    past = look_back_as_seen(table.id, user.pk)
    return [past.moment(number).sight.view for number in range(past.last + 1)]


@pytest.mark.parametrize("game", GAMES)
def test_the_steps_are_exactly_the_views_that_the_reader_was_given(
    game, player, rival, third, outsider, time
):
    table = by_mail(game, player, rival, third)
    given = {user: {} for user in (player, rival, outsider)}

    def note():
        for user, views in given.items():
            sight = table.seen(user)
            views[sight.version] = sight.view

    note()
    play(table, 16, Random(1), note)
    for user, views in given.items():
        # Each step raised the reader's version by one, even a forced move that they never stopped at.
        backwards, latest = views_of(table, user)[::-1], max(views)
        assert {version: backwards[latest - version] for version in views} == views


@pytest.mark.parametrize("game", GAMES)
def test_two_histories_that_differ_only_in_secrets_read_the_same(game, player, rival, third, outsider, time):
    one, other = (by_mail(game, player, rival, third) for _ in range(2))
    for table in (one, other):
        play(table, 4, Random(2))
    for row in Move.objects.filter(match=other.id):
        Move.objects.filter(pk=row.pk).update(state=disguised(game, row.state))
    assert [row.state for row in one.match.moves.all()] != [row.state for row in other.match.moves.all()]
    for viewer in (player, outsider):
        assert everything_sent_to(viewer, one) == everything_sent_to(viewer, other)


def test_nobody_can_count_the_cards_of_a_rivals_sealed_race(player, rival, third, outsider, time):
    def rolled(seed):
        table = by_mail("kezao", player, rival, third, seed=bytes([seed]) * 32)
        table.move(player, ROLL)
        if table.seen().view.phase == "call":
            table.move(player)
        table.move(player, {"type": "pass"})
        return table

    # A wrong card would end the rival's race, and that is public.
    for seed in range(20):
        busy = rolled(seed)
        view = busy.move(rival, {"type": "open"}).view
        if fitting := [card for card in view.hand if view.rule.admits(card)]:
            break
    idle = rolled(seed)
    busy.move(rival, {"type": "play", "card": fitting[0].id})
    for table in (idle, busy):
        table.agree("pause", third)
    assert busy.match.moves.count() == idle.match.moves.count() + 2
    for viewer in (player, third, outsider):
        assert everything_sent_to(viewer, idle) == everything_sent_to(viewer, busy)
    assert len(views_of(busy, rival)) > len(views_of(idle, rival))


def test_a_device_that_is_passed_round_shows_no_hand(player, rival, time):
    table = by_mail("sticks", player, rival, companions=["Léa"], starter=2)
    table.move(rival)
    assert {view.hand for view in views_of(table, player)} == {()}
    pictures = pictures_since_your_move(look_back_as_seen(table.id, player.pk))
    assert pictures
    assert not any("sticks-hand" in picture.position for picture in pictures)


def test_a_seat_that_changes_hands_shows_each_player_only_their_own_time(
    player, rival, third, outsider, moderator, time
):
    table = by_mail("sticks", player, rival, third)
    table.move(player)
    matches.hand_over(Intervention(moderator, "A reason"), table.id, 0, outsider)
    table.move(rival)
    assert [bool(view.hand) for view in views_of(table, outsider)] == [False, False, True, True]
    assert not any(view.hand for view in views_of(table, player))


def test_a_step_that_is_newer_than_the_reading_is_left_out(player, rival, third, time):
    table = by_mail("sticks", player, rival, third)
    before = look_back_as_seen(table.id, player.pk)
    table.move(player)
    assert type(before)(before.snapshot, player.pk).last == 0


def test_the_pictures_lead_from_my_move_through_the_full_trick_to_the_present(player, rival, third, time):
    table = by_mail("sticks", player, rival, third)
    table.move(player)
    past = look_back_as_seen(table.id, player.pk)
    assert not pictures_since_your_move(past)
    mine = render_position(past.moment(past.last).sight)
    table.move(rival)
    table.move(third)
    pictures = pictures_since_your_move(look_back_as_seen(table.id, player.pk))
    assert pictures[0].position == mine
    assert ["data-lingers" in picture.position for picture in pictures] == [False, False, True, False]
    told = [" ".join(line.text for line in picture.told) for picture in pictures]
    assert re.fullmatch(r"\|ben plays \d+\.\|cleo plays \d+\.\|\w+ takes .*", "|".join(told))
    assert not any('name="move"' in picture.position for picture in pictures)


def test_a_long_absence_plays_out_only_its_end(player, rival, third, time):
    table = by_mail("coloretto", player, rival, third)
    table.resign(player)
    table.people.remove(player)
    for _ in range(MOST_STEPS):
        time.passes(seconds=30)
        play(table, 1, Random(3))
    past = look_back_as_seen(table.id, player.pk)
    assert past.last > MOST_STEPS
    assert len(pictures_since_your_move(past)) == MOST_STEPS + 1


def test_plain_links_lead_from_the_table_through_each_step(client, player, rival, third, time):
    def follow(page, pattern):
        return client.get(re.search(pattern, page.text)[1])

    table = by_mail("sticks", player, rival, third)
    for user in table.people:
        table.move(user)
    client.force_login(player)
    page = follow(client.get(table.url), r'href="([^"]*\?since)"')
    for number, name in enumerate(("ana", "ben", "cleo"), 1):
        assert f"Move {number}/3" in page.text
        assert f"{name} plays" in page.text
        assert "Face up" not in page.text
        page = follow(page, r'id="next"[^>]* href="([^"]*)"')
    assert "Move 3/3" in client.get(f"{table.url}earlier/").text


@pytest.mark.parametrize("move", ["1", "-1", "x", "", "9" * 30])
def test_a_step_that_has_not_happened_is_refused_in_words(client, player, rival, move):
    client.force_login(player)
    page = client.get(f"{by_mail('kakuzu', player, rival).url}earlier/", {"move": move})
    assert (page.status_code, "Its moves go from 0 to 0." in page.text) == (404, True)


def test_a_table_that_has_not_begun_says_so(client, player):
    client.force_login(player)
    page = client.get(f"{by_mail('coloretto', player, free=1).url}earlier/")
    assert (page.status_code, "has not begun" in page.text) == (409, True)

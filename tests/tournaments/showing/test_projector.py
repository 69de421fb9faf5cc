import re
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from games.models.times import to_ms
from games.rules.registry import GAMES
from tests.conftest import account
from tests.specimens import disguised
from tests.tables.test_secrets import redeal
from tests.tournaments.showing.boards import Board, said_by


@pytest.fixture
def screen(client):
    def screen(board):
        page = client.get(f"{board.url}projector/")
        assert page.status_code == 200
        assert not re.search(r"<(a|button|form|input|select|details)\b", page.text)
        return page

    return screen


def test_before_the_start_it_shows_who_has_checked_in(board, third, screen):
    board.set(asks_check_in=True)
    board.tournament.entries.filter(user=third).update(state="awaited")
    assert "Checked in: 2 of 3 ana ben cleo(not checked in)" in said_by(screen(board))


def test_only_an_organisers_screen_shows_the_invitation(board, rival, screen, client):
    assert board.tournament.invite_url in screen(board).text
    client.force_login(rival)
    assert board.tournament.invite not in screen(board).text
    assert 'class="qr"' not in screen(board).text


def test_a_round_shows_who_sits_where_the_scores_and_the_standings(board, player, rival, third, screen):
    board.played([rival, player])
    board.round([third, rival], byes=[player], game="coloretto")
    said = said_by(screen(board))
    assert "Round 2 of 4 · Coloretto Table 1 Playing cleo (to play) Score 2 ben Score 2 Bye ana" in said
    assert "Standings 1 ben Points 1 2 ana Points 1 3 cleo Points 0" in said


def test_the_time_left_stands_still_in_a_pause(board, player, rival, screen, time):
    ends = timezone.now() + timedelta(minutes=10)
    board.round([player, rival], ends_at=ends)
    assert f'data-until="{to_ms(ends)}"' in screen(board).text
    board.tournament.rounds.update(paused_at=timezone.now())
    time.jump(minutes=3)
    assert 'data-left="600000"' in screen(board).text
    assert "Paused" in said_by(screen(board))


def test_a_draft_does_not_show_even_on_the_organisers_screen(board, player, rival, third, screen):
    board.played([player, rival])
    before = screen(board).text
    board.draft(third, player, game="coloretto")
    assert screen(board).text == before


@pytest.mark.parametrize("game", GAMES)
def test_it_shows_nothing_hidden_not_even_its_viewers_own_hand(game, player, rival, third, client, screen):
    def shown(change):
        board = Board(player, player, rival, third)
        [table] = board.round([player, rival, third], game=game)
        redeal(table, change)
        client.force_login(rival)
        page = screen(board).text
        client.force_login(player)
        assert screen(board).text == page
        return re.sub(r'id="standing-\d+"', "", page)

    assert shown(lambda state: {}) == shown(partial(disguised, game))


def test_it_ends_in_a_podium_without_those_who_have_no_point(board, player, rival, third, screen):
    board.played([rival, player])
    board.played([rival, third])
    board.played([third, player])
    board.set(status="finished")
    assert "Final results ben 1 Points: 2 cleo 2 Points: 1 Standings" in said_by(screen(board))


def test_a_crowded_step_names_four_and_counts_the_others(player, client, screen):
    people = [account(name) for name in ("bo", "cy", "di", "ed", "flo", "gus")]
    board = Board(player, *people)
    board.round(byes=people)
    board.set(status="finished")
    client.force_login(player)
    [step] = screen(board).context["podium"]
    assert [str(one.entry) for one in step.named] == ["bo", "cy", "di", "ed"]
    assert "and 2 others" in said_by(screen(board))


def test_a_cancelled_tournament_has_no_podium(board, player, rival, screen):
    board.played([rival, player])
    board.set(status="cancelled")
    assert "This tournament was cancelled." in said_by(screen(board))
    assert 'id="podium"' not in screen(board).text

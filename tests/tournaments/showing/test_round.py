import re

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.html import strip_tags

from accounts.guests import make_guest
from games.moderation import matches
from games.moderation.interventions import Intervention
from games.tournaments.results import results_of
from games.tournaments.showing.tables import shown_round
from tests.conftest import account
from tests.tournaments.showing.boards import Board


def drawn(board, **how):
    shown = shown_round(results_of(board.tournament).rounds[-1], **how)
    return render_to_string("tournaments/round.html", {"round": shown})


def said(board, **how):
    return " ".join(strip_tags(drawn(board, **how)).split())


def test_a_table_shows_its_scores_and_whom_it_waits_for(board, player, rival, third):
    [table] = board.round([player, rival], byes=[third], game="coloretto")
    assert said(board) == "Table 1 Playing ana (to play) Score 2 ben Score 2 Bye cleo Points +1"
    table.play_turn(player)
    assert "ana Score 2 ben (to play) Score 2" in said(board)


def test_a_finished_table_shows_its_points_until_it_is_annulled(board, player, rival, moderator):
    [table] = board.played([player, rival])
    assert said(board) == "Table 1 Finished ana (first) Score 0 Points +1 ben forfeited Score 0 Points +0"
    matches.annul(Intervention(moderator, "Cheating."), table.id)
    assert said(board) == "Table 1 Annulled ana Points +0 ben forfeited Points +0"


def test_a_tie_is_written_in_the_readers_language(board, player, rival, moderator):
    [table] = board.round([player, rival])
    matches.end(Intervention(moderator, "Time."), table.id)
    assert said(board).count("+0.5") == 2
    with translation.override("fr"):
        assert said(board).count("+0,5") == 2
        assert "Terminée" in said(board)


def test_a_lessons_table_shows_its_bots_and_whoever_was_handed_a_seat(board, player, rival, third, moderator):
    [table] = board.round([player, rival], bots=1)
    seats = {seat.name: seat.position for seat in table.seen().seats}
    board.tournament.rounds.get().places.filter(entry__user=rival).update(position=seats["ben"])
    matches.hand_over(Intervention(moderator, "Late."), table.id, seats["ben"], third)
    [bot] = seats.keys() - {"ana", "ben"}
    assert f"{bot} bot" in said(board)
    assert "cleo replaces ben" in said(board)


def test_only_the_readers_own_table_is_a_link_unless_the_page_says_where_each_leads(
    board, player, rival, third
):
    [table] = board.round([player, rival])
    assert re.findall('<a href="(.*?)"', drawn(board, reader=rival.pk)) == [table.url]
    assert "ben (you)" in said(board, reader=rival.pk)
    assert "<a " not in drawn(board, reader=third.pk)
    assert f'<a href="/desk/{table.id}"' in drawn(board, link="/desk/{}".format)


def test_a_new_name_shows_at_once(player):
    guest = make_guest("Léa")
    board = Board(player, player, guest)
    board.played([player, guest])
    assert "Léa (guest)" in said(board)
    guest.take_name("Zoé")
    assert "Zoé (guest)" in said(board)


def test_a_sealed_race_shows_nothing_of_the_cards_that_were_played(board, player, rival):
    [table] = board.round([player, rival], game="kezao", pace="correspondence")
    while table.seen(rival).view.phase != "race":
        table.move(player)
    before = drawn(board)
    assert before.count("7 cards") == 2
    table.move(rival, {"type": "open"})
    table.move(rival)
    assert len(table.seen(rival).view.hand) != 7 or table.seen(rival).version != table.seen(player).version
    assert drawn(board) == before


def test_more_tables_take_no_more_queries(player, django_assert_max_num_queries):
    people = [account(f"player{number}") for number in range(12)]
    board = Board(player, *people)
    board.round(*zip(people[::2], people[1::2], strict=True))
    [results] = results_of(board.tournament).rounds
    with django_assert_max_num_queries(3):
        shown_round(results)
    with django_assert_max_num_queries(1):
        shown_round(results)

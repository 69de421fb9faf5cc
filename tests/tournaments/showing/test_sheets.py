import codecs
import csv
import io

import pytest

from accounts.models import User
from games.moderation import matches
from games.moderation.interventions import Intervention


def rows_of(answer, delimiter=","):
    assert answer.content.startswith(codecs.BOM_UTF8)
    return list(csv.reader(io.StringIO(answer.content.decode("utf-8-sig")), delimiter=delimiter))


def rename(user, name):
    """Goes round the rules for names, which the files must not rely on."""
    User.objects.filter(pk=user.pk).update(username=name)


@pytest.fixture
def tie(board, player, rival, third, moderator):
    [table] = board.round([player, rival], byes=[third])
    matches.end(Intervention(moderator, "Time."), table.id)
    rename(third, "Zoé")
    return table


def test_an_english_file_has_commas_and_decimal_points(board, tie, client):
    answer = client.get(f"{board.url}standings.csv")
    assert answer["Content-Disposition"] == 'attachment; filename="spring-cup-standings.csv"'
    assert rows_of(answer) == [
        ["Rank", "Name", "Points", "Rivals’ points", "Wins"],
        ["1", "Zoé", "1", "0", "0"],
        ["2", "ana", "0.5", "0.5", "0"],
        ["2", "ben", "0.5", "0.5", "0"],
    ]


@pytest.mark.parametrize(("query", "language"), [("", "fr"), ("?language=fr", "en"), ("?language=xx", "fr")])
def test_a_french_file_has_semicolons_and_decimal_commas(board, tie, client, query, language):
    rows = rows_of(client.get(f"{board.url}standings.csv{query}", headers={"Accept-Language": language}), ";")
    assert rows[0][:2] == ["Rang", "Nom"]
    assert rows[1:3] == [["1", "Zoé", "1", "0", "0"], ["2", "ana", "0,5", "0,5", "0"]]


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-A1", "@SUM(A1)", "\t=1", "007", "1e5", "1-2", "3pm", "Mai 2", "2-May", "VRAI"]
)
def test_a_name_that_a_spreadsheet_would_work_out_stays_text(board, player, third, client, name):
    board.round(byes=[third])
    rename(third, name)
    assert rows_of(client.get(f"{board.url}standings.csv"))[1][1] == f"'{name}"
    assert rows_of(client.get(f"{board.url}matches.csv"))[1][6] == f"'{name}"


@pytest.mark.parametrize("name", ["Jean-Luc", "April", "p1", "_x", "李明", "3Jx9aQ2mWk", 'a,"b";c'])
def test_other_text_is_left_as_it_is(board, third, client, name):
    rename(third, name)
    assert rows_of(client.get(f"{board.url}standings.csv"))[3][1] == name


def test_the_matches_have_a_row_for_each_seat_and_each_bye(board, player, rival, third, moderator, client):
    [first] = board.played([rival, player], byes=[third])
    [second] = board.round([third, player], game="coloretto")
    matches.hand_over(Intervention(moderator, "Gone home."), second.id, 0)
    board.draft(player, rival, game="kezao")
    assert [",".join(row) for row in rows_of(client.get(f"{board.url}matches.csv"))] == [
        "Round,Game,Table,Match,Status,Seat,Name,Score,Rank,Points,Remark",
        f"1,Kakuzu,1,{first.id},Finished,1,ben,0,1,1,",
        f"1,Kakuzu,1,{first.id},Finished,2,ana,0,2,0,forfeited",
        "1,Kakuzu,,,Bye,,cleo,,,1,",
        f"2,Coloretto,1,{second.id},Playing,1,cleo,,,,seat handed over",
        f"2,Coloretto,1,{second.id},Playing,1,Bot Pip,,,,bot",
        f"2,Coloretto,1,{second.id},Playing,2,ana,,,,",
    ]

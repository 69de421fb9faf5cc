import msgspec
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.live import fanout
from games.models import Match
from games.play import outages
from games.rules.registry import GAMES
from games.tables import moves
from tests.matches import Table, refused
from tests.replay import replayed_scores
from tests.specimens import specimen_of


@pytest.fixture
def coloretto(player, rival, time):
    return Table("coloretto", player, rival)


def test_a_move_is_stored_with_its_events_and_its_state(coloretto, player, time):
    time.jump(seconds=3)
    drawn = coloretto.move(player, {"type": "draw"}).view.drawn

    start, draw = coloretto.match.moves.all()
    assert (start.number, start.kind, start.state["drawn"]) == (0, "start", None)
    assert (draw.number, draw.seat, draw.by, draw.move, draw.at) == (1, 0, "player", {"type": "draw"}, 3000)
    assert draw.events == [{"type": "drew", "seat": 0, "card": drawn}]
    assert draw.state == coloretto.match.state


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("rated", [False, True])
def test_a_move_under_the_lock_takes_five_statements_and_never_reads_the_history(
    game, rated, player, rival, third
):
    outages.note_web_running()
    table = Table(game, player, rival, third, starter=None, rated=rated)
    mover = next(user for user in table.people if table.seen(user).is_your_turn)
    sight = table.seen(mover)

    with CaptureQueriesContext(connection) as captured:
        moves.make_move(table.id, mover.pk, msgspec.to_builtins(sight.legal_moves[0]), sight.version)

    statements = [query["sql"] for query in captured if "SAVEPOINT" not in query["sql"]]
    assert [sql.split()[0] for sql in statements] == ["SELECT", "SELECT", "SELECT", "UPDATE", "INSERT"]
    assert not any('FROM "games_move"' in sql for sql in statements)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ({"type": "take", "row": 0}, "illegal_move"),
        ({"type": "place", "row": 0}, "illegal_move"),
        ({"type": "take", "row": -1}, "illegal_move"),
        ({"type": "take", "row": 10**30}, "illegal_move"),
        ({"type": "take", "row": "0"}, "malformed_move"),
        ({"type": "take", "row": True}, "malformed_move"),
        ({"type": "take"}, "malformed_move"),
        ({"type": "draw", "row": 0}, "malformed_move"),
        ({"type": "fly"}, "malformed_move"),
        ({}, "malformed_move"),
        ([], "malformed_move"),
    ],
)
def test_a_bad_move_is_refused_and_changes_nothing(coloretto, player, move, code):
    before = list(Match.objects.values())
    with refused(code):
        coloretto.move(player, move)
    assert list(Match.objects.values()) == before


def test_a_move_after_its_deadline_loses_to_the_timeout_even_if_no_timer_rang(coloretto, player, time):
    time.jump(seconds=61)
    with refused("not_your_turn"):
        coloretto.move(player, {"type": "draw"})
    assert coloretto.seen().seats[0].timeouts == 1


def test_nobody_is_told_before_the_commit(coloretto, player, monkeypatch, django_capture_on_commit_callbacks):
    told = []
    monkeypatch.setattr(fanout.hub, "deliver", told.append)
    with django_capture_on_commit_callbacks(execute=True):
        coloretto.move(player)
        assert told == []
    assert [snapshot.progress.version for snapshot in told] == [coloretto.seen().version]


@pytest.mark.parametrize("pace", ["live", "correspondence"])
@pytest.mark.parametrize("game", GAMES)
def test_a_record_replays_from_its_seed_to_the_same_events(game, pace, player, rival, time):
    table = Table(
        game, player, rival, bots=1, options=specimen_of(game).short_options, pace=pace, starter=None
    )
    time.passes(days=2 if pace == "correspondence" else 0, seconds=65)
    table.finish(time)
    assert replayed_scores(table) == [seat.score for seat in table.seen().seats]

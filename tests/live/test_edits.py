"""What a page puts together from its stream is the table that it would get from a reload."""

from random import Random

import msgspec
import pytest
from django.utils import translation

from games.display.table import render_table, steps_to
from games.engine.commands.playing import MakeMove, TakeDevice
from games.engine.values.effects import StoreStep
from games.engine.values.match import Person
from games.engine.values.progress import MoveClock
from games.live.formats import parts_writer
from games.live.passing import positions_passed
from games.models.sight import sight_for, sight_of
from games.models.snapshot import snapshot_of
from games.play.change import change
from games.rules.registry import GAMES
from tests.engine.table import Table, Time
from tests.harness.parts import Reader
from tests.matches import Table as StoredTable
from tests.specimens import knowledge_of, specimen_of

PEOPLE = [Person(1, "ana"), Person(2, "𠮷田"), Person(3, "cleo")]


@pytest.fixture(autouse=True)
def time(monkeypatch):
    monkeypatch.setattr(Table, "time", Time())
    return Table.time


def changed(table, command):
    before = table.match
    steps = [effect for effect in table.do(command) if isinstance(effect, StoreStep)]
    return snapshot_of(table.match, positions_passed(before, steps))


def changes(table, luck, most=150):
    """Random moves, and now and then a timeout."""
    for _ in range(most):
        movers = [(person, sight) for person in table.people if (sight := table.seen(person)).legal_moves]
        if table.seen().is_over:
            return
        if movers and luck.random() < 0.95:
            person, sight = luck.choice(movers)
            move = msgspec.to_builtins(luck.choice(sight.legal_moves))
            yield changed(table, MakeMove(person.user, move, sight.version))
        else:
            table.time.now = table.match.due_at
            yield changed(table, None)


class Page:
    def __init__(self, seat):
        self.seat, self.write, self.reader = seat, parts_writer(), Reader()

    def receive(self, snapshot):
        self.sight = sight_of(snapshot, self.seat)
        self.received = self.write(self.sight.version, steps_to(self.sight))
        return self.reader.tables(self.received.decode())


@pytest.mark.parametrize(("pace", "language"), [("live", "en"), ("correspondence", "fr")])
@pytest.mark.parametrize("game", GAMES)
def test_whichever_steps_a_page_is_sent_it_ends_with_the_whole_table(game, pace, language):
    luck = Random(game)
    table = Table(game, *PEOPLE, pace=pace, clock=MoveClock(60), options=specimen_of(game).short_options)
    pages = [Page(0), Page(1), Page(None)]
    with translation.override(language):
        for snapshot in changes(table, luck):
            for page in pages:
                if luck.random() < 0.8:
                    assert page.receive(snapshot)[-1] == render_table(page.sight)


@pytest.mark.parametrize("game", GAMES)
def test_what_a_seat_is_sent_depends_only_on_what_it_may_know(game):
    table, luck, real, other = Table(game, *PEOPLE), Random(0), Page(1), Page(1)
    for snapshot in changes(table, luck, most=40):
        real.receive(snapshot)
        state = msgspec.to_builtins(knowledge_of(game).disguise(snapshot.state, 1, luck))
        other.receive(msgspec.structs.replace(snapshot, stored_state=state))
        assert other.received == real.received


def play(table, seat):
    sight = table.seen(PEOPLE[seat])
    return changed(
        table, MakeMove(PEOPLE[seat].user, msgspec.to_builtins(sight.legal_moves[0]), sight.version)
    )


def test_a_tricks_last_card_is_sent_before_the_trick_is_cleared():
    table, page = Table("sticks", *PEOPLE), Page(0)
    shown = [html for seat in range(3) for html in page.receive(play(table, seat))]
    assert [html.count('id="sticks-laid-') for html in shown] == [1, 2, 3, 0]
    assert 'name="move"' not in shown[2]


def test_bots_that_move_at_once_are_sent_one_by_one():
    table, page = Table("sticks", PEOPLE[0], bots=3, bot_delay=0), Page(0)
    page.receive(snapshot_of(table.match))
    assert [html.count('id="sticks-laid-') for html in page.receive(play(table, 0))][:5] == [1, 2, 3, 4, 0]


def test_no_position_on_the_way_uncovers_a_hand_on_a_shared_screen(player, rival):
    table = StoredTable("sticks", player, rival, companions=["Léa"], starter=1)
    change(table.id, TakeDevice(player.pk, table.seen().version))
    table.move(player)
    table.move(rival)
    sight = table.seen()
    snapshot = change(table.id, MakeMove(player.pk, msgspec.to_builtins(sight.legal_moves[0]), sight.version))
    passing, _final = steps_to(sight_for(snapshot, player.pk))
    assert "sticks-held" not in passing["board"]

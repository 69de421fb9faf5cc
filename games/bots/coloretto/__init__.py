"""Coloretto bots."""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from random import Random

from games.bots.choice import Bot, Choice, Search, about
from games.bots.coloretto.judgement import TEMPTING_POINTS, at_a_glance
from games.bots.coloretto.search import leads
from games.rules.coloretto import Coloretto
from games.rules.coloretto.cards import GOLDEN_JOKER, JOKER, collect
from games.rules.coloretto.scoring import tally
from games.rules.coloretto.values import Draw, Move, Place, Take, View

THINKING_MS = 1300
# A joker gets its colour only at the end, so it is worth more than it would add today.
JOKER_POINTS = 4
# Playouts of the rest of the round, shared among the legal moves. An appraisal can take its time.
BUDGET, APPRAISAL_BUDGET = 600, 2400


def easy(view: View, random: Random) -> Choice[Move]:
    """Greedy for its own score, and blind to anybody else's."""
    # Shuffled, so that equally good rows are picked by lot.
    rows = random.sample(range(len(view.rows)), len(view.rows))
    move = _place(view, view.drawn, rows) if view.drawn else _draw_or_take(view, rows)
    return Choice(move, about(THINKING_MS, random))


def _place(view: View, card: str, rows: Sequence[int]) -> Place:
    """A useful card joins the row that the bot likes best, and a harmful one the row that it likes least."""
    with_room = [row for row in rows if view.rows[row].has_room]
    pick = max if _gain(view, [card]) > 0 else min
    return Place(pick(with_room, key=lambda row: _gain(view, [*view.rows[row].cards, card])))


def _draw_or_take(view: View, rows: Sequence[int]) -> Move:
    gains = {row: _gain(view, view.rows[row].cards) for row in rows if view.rows[row].cards}
    if not gains:
        return Draw()
    best = max(gains, key=lambda row: gains[row])
    must_take = not any(row.has_room for row in view.rows)
    at_its_best = len(view.rows[best].cards) == 3 and gains[best] > 0
    return Take(best) if must_take or at_its_best or gains[best] >= TEMPTING_POINTS else Draw()


def _gain(view: View, cards: Sequence[str]) -> int:
    return _points(view, cards) - _points(view, ())


def _points(view: View, cards: Sequence[str]) -> int:
    assert view.seat is not None
    collection = dict(collect(view.collections[view.seat], cards))
    jokers = collection.pop(JOKER, 0) + collection.pop(GOLDEN_JOKER, 0)
    return tally(collection, view.colours, view.table).total + jokers * JOKER_POINTS


def normal(view: View, random: Random) -> Choice[Move]:
    """Also weighs what the next seat would gain."""
    return Choice(at_a_glance(view), about(THINKING_MS, random))


def hard(view: View, random: Random, budget: int) -> Choice[Move]:
    """The move that does best over many piles that agree with what it has seen."""
    moves = Coloretto().legal_moves(view)
    move = moves[0] if len(moves) == 1 else max(leads(view, random, budget).items(), key=itemgetter(1))[0]
    return Choice(move, about(THINKING_MS, random))


def appraise(view: View, random: Random, effort: float = 1) -> Mapping[Move, float]:
    """The final points that each move can be expected to gain on the average rival, in this round."""
    return leads(view, random, round(APPRAISAL_BUDGET * effort))


LEVELS: Mapping[str, Bot[View, Move]] = {"easy": easy, "normal": normal, "hard": Search(hard, BUDGET, normal)}
stand_in: Bot[View, Move] = easy

"""A Kezao puzzle is ten throws, each with a new hand in which one card fits, or now and then none."""

from dataclasses import dataclass

from msgspec import to_builtins
from msgspec.structs import replace

from games.puzzles.making.values import Level, Throws, question
from games.rules.chance import Chance
from games.rules.game import Table
from games.rules.kezao import Kezao
from games.rules.kezao.cards import COLOURS, DECK
from games.rules.kezao.dice import Die, Face, picks, rule_of
from games.rules.kezao.values import Move, Pass, Play, Race, State

THROWS = 10
# A joker would always be the answer.
_PICTURES = [card for card in DECK if not card.joker]


@dataclass(frozen=True)
class Recipe:
    dice: int
    cards: int
    blanks: int  # throws in which nothing fits, at most


RECIPES = {"easy": Recipe(1, 4, 0), "normal": Recipe(2, 5, 2), "hard": Recipe(2, 8, 3)}


def make(seed: bytes, level: Level) -> Throws:
    rules, recipe, chance = Kezao(), RECIPES[level], Chance(seed, 0)
    options = {name: values[0] for name, values in rules.options(2, live=True).items()}
    start = rules.start(Table(2, 0, options | {"dice": recipe.dice}), chance).state
    # Every puzzle of a level has the same mix of dice, so that their times can be compared.
    dice = chance.shuffled((picks(recipe.dice) * THROWS)[:THROWS])
    blanks = {chance.below(THROWS) for _ in range(recipe.blanks)}
    states, questions = [start], []
    for step in range(THROWS):
        state, answer = _throw(states[-1], dice[step], recipe.cards, step in blanks, chance)
        states.append(replace(state, throws=step, throws_in_round=step))
        questions.append(question(states[-1], answer))
    sealed = replace(states[1], live=False, throw=replace(states[1].throw, races=(Race(),) * 2))
    return Throws(rules.key, rules.version, tuple(questions), to_builtins(sealed))


def _throw(last: State, dice: tuple[Die, ...], cards: int, blank: bool, chance: Chance) -> tuple[State, Move]:
    # The colours differ, so no throw needs a call.
    faces = tuple(map(Face, dice, chance.shuffled(COLOURS)))
    rule = rule_of(faces)
    # No card comes twice running, so a late tap on the last hand is never taken for an answer.
    deck = chance.shuffled(card for card in _PICTURES if card.id not in last.hands[0])
    fitting = [] if blank else [next(card.id for card in deck if rule.admits(card))]
    hand = chance.shuffled([*fitting, *(card.id for card in deck if not rule.admits(card))][:cards])
    throw = replace(last.throw, phase="race", faces=faces, rule=rule, races=(Race(started=0),) * 2)
    return replace(last, hands=(hand, ()), pile=(), throw=throw), Pass() if blank else Play(fitting[0])

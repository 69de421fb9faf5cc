"""The dice, and the rule that they give."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Literal, get_args

from msgspec import field

from games.rules.game import Value
from games.rules.kezao.cards import COLOURS, Card

Die = Literal["with", "without"]


class Face(Value, frozen=True):
    die: Die
    colour: str


class Rule(Value, frozen=True):
    with_: tuple[str, ...] = field(name="with")
    without: tuple[str, ...]

    def admits(self, card: Card) -> bool:
        return card.joker or (
            all(colour in card.colours for colour in self.with_)
            and not any(colour in card.colours for colour in self.without)
        )


def picks(count: int) -> list[tuple[Die, ...]]:
    """The ways to pick so many dice."""
    return list(combinations_with_replacement(get_args(Die), count))


def needs_call(faces: Sequence[Face]) -> bool:
    return len({face.colour for face in faces}) == 1 and len({face.die for face in faces}) == 2


def rule_of(faces: Sequence[Face]) -> Rule:
    def shown_on(die: Die) -> tuple[str, ...]:
        return tuple(colour for colour in COLOURS if Face(die, colour) in faces)

    return Rule(shown_on("with"), shown_on("without"))


def called_rule(faces: Sequence[Face], with_: bool) -> Rule:
    return rule_of([Face("with" if with_ else "without", faces[0].colour)])

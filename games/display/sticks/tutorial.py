"""The lesson of Sticks."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from games.display.tutorial import Exercise, Text, always
from games.rules.sticks.game import stake_of
from games.rules.sticks.values import BLUE_ZERO, CARDS, HAND_SIZE, Laid, Play, State, Trick, View

_TWO_ROUNDS = ((7, 2), (3, 2), (4, 4))


def _position(
    hand: tuple[int, ...],
    score_cards: tuple[str, ...],
    rivals: tuple[int, int],
    sticks: tuple[int, int, int],
    scores: tuple[tuple[int, ...], ...] = ((), (), ()),
    leads: bool = False,
) -> State:
    """`rivals` are their cards for this trick. The other cards and the earlier tricks only fill the round."""
    spare = [card for card in sorted(CARDS, key=lambda card: card * 19 % 50) if card not in (*hand, *rivals)]
    numbers = [number for number in "618294753" if number not in score_cards]
    played = HAND_SIZE - len(hand)
    tricks = tuple(_trick(number, [spare.pop() for _ in range(3)]) for number in numbers[:played])
    kept = [tuple(spare.pop() for _ in hand[1:]) for _ in rivals]
    return State(
        rounds=3,
        starter=1,
        hands=(hand, *((card, *rest) if leads else rest for card, rest in zip(rivals, kept, strict=True))),
        score_pile=tuple(numbers[played:]),
        score_cards=score_cards,
        leader=0 if leads else 1,
        trick=() if leads else (Laid(1, rivals[0]), Laid(2, rivals[1])),
        tricks=tricks,
        last_trick=None,
        sticks=sticks,
        scores=scores,
    )


def _trick(number: str, cards: Sequence[int]) -> Trick:
    laid = tuple(Laid(seat, card) for seat, card in enumerate(cards))
    return Trick((number,), stake_of([number]), laid, cards.index(max(cards)), cards.index(min(cards)))


def _any_of(*cards: int) -> list[list[Play]]:
    return [[Play(card)] for card in cards]


def _explain(view: View, play: Play) -> Text:
    others = [laid.card for laid in view.trick]
    if play.card > max(others):
        return _("The %(card)d was the highest card, so it took the blue sticks.") % {"card": play.card}
    if play.card < min(others):
        return _("The %(card)d was the lowest card, so it took the red sticks.") % {"card": play.card}
    return _("The %(card)d was in the middle, so you still hold your sticks.") % {"card": play.card}


EXERCISES = (
    Exercise(
        _position((4, 9, 16, 23, 28, 33, 41, 46, 49), ("3",), rivals=(35, 20), sticks=(0, 0, 0)),
        [_("The highest card takes blue sticks, the lowest red ones. Take none: play between 20 and 35.")],
        _any_of(28, 23, 33),
        _("No sticks for you. The others took 3 each, as the score card said."),
        _explain,
        is_guided=True,
    ),
    Exercise(
        _position((6, 16, 23, 33, 41, 46, 49), ("5",), rivals=(37, 14), sticks=(-5, 3, 2)),
        [_("Your 5 red sticks make you lean. A blue stick cancels a red one. Get your balance back.")],
        _any_of(41, 46, 49),
        _("5 blue sticks cancel 5 red ones. And the highest card leads the next trick."),
        _explain,
    ),
    Exercise(
        _position((3, 8, 19, 26, 44), ("9",), rivals=(31, 12), sticks=(2, -4, 2)),
        [_("You hold 2 blue sticks, and 9 are at stake. Which card leaves you with the fewest?")],
        _any_of(19, 26),
        _("Wise. 9 red sticks would have tipped you over to the other side, with 7."),
        _explain,
    ),
    Exercise(
        _position((5, 11, 47, 50), (BLUE_ZERO, "7"), rivals=(24, 38), sticks=(0, 4, -4), leads=True),
        [_("A blue 0 is turned up, so no blue sticks are given out in this trick. Lead a safe card.")],
        _any_of(50, 47),
        _("The highest card took nothing. A red 0 does the same for the lowest card."),
        always(_("Only the blue sticks were cancelled: the lowest card still took 7 red ones.")),
        replies=[(1, Play(24)), (2, Play(38))],
    ),
    Exercise(
        _position((7, 30), ("3",), rivals=(42, 18), sticks=(3, -5, 2), scores=_TWO_ROUNDS),
        [_("After nine tricks, each stick that you hold is a point against you. Get rid of your 3 sticks.")],
        _any_of(7),
        _("No sticks left, and one trick to go in the last round."),
        _explain,
    ),
    Exercise(
        _position((30,), ("4",), rivals=(39, 15), sticks=(0, -2, 2), scores=_TWO_ROUNDS),
        [_("End a round with no sticks, and your worst earlier score is struck out. Play your last card.")],
        _any_of(30),
        _("Your 7 is struck out. The lowest total wins: yours!"),
        _explain,
    ),
)

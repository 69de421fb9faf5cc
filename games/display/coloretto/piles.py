"""A collection as piles, each with its worth."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from django.utils.safestring import SafeString
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.display.coloretto.cards import CARD_NAMES
from games.display.remembering import joined, per_language, piece
from games.rules.coloretto.cards import GOLDEN_JOKER, JOKER, PLUS_TWO, Collection
from games.rules.coloretto.scoring import Pile, Tally, tally
from games.rules.coloretto.values import View


def signed(points: int, plus: str = "+") -> str:
    return f"−{-points}" if points < 0 else f"{plus}{points}"


def tally_of(view: View, collection: Collection) -> Tally:
    return _best_tally(tuple(collection.items()), view.colours, view.table)


def piles_of(view: View, seat: int, origins: Mapping[str, str]) -> SafeString:
    """Every colour has its place, held or not, so that a phone can line the rivals up in columns.

    `origins` gives, for each kind of card that has just been taken, the piece that it travels from.
    """
    return _piles(tuple(view.collections[seat].items()), view.colours, view.table, tuple(origins.items()))


@per_language
def _piles(
    collection: tuple[tuple[str, int], ...],
    colours: tuple[str, ...],
    table: str,
    travels: tuple[tuple[str, str], ...],
) -> SafeString:
    held, origins, score = dict(collection), dict(travels), _best_tally(collection, colours, table)
    piles = {pile.colour: _colour_pile(pile, origins.get(pile.colour)) for pile in score.piles}
    jokers = held.get(JOKER, 0) + held.get(GOLDEN_JOKER, 0)
    label = ngettext("%(count)d joker", "%(count)d jokers", jokers) % {"count": jokers}
    shown = [
        *(piles.get(colour) or _pile(colour, 0, "", 0, 0, None) for colour in colours),
        _pile(JOKER, jokers, label, 0, 0, origins.get(JOKER) or origins.get(GOLDEN_JOKER)),
        _bonus_pile(score, origins.get(PLUS_TWO)),
    ]
    return joined(shown)


def breakdown(score: Tally) -> Mapping[str, Any]:
    plus = [_colour_pile(pile) for pile in score.piles if pile.points > 0]
    minus = [_colour_pile(pile) for pile in score.piles if pile.points < 0]
    return {
        "plus": [*plus, _bonus_pile(score)] if score.bonus else plus,
        "minus": minus,
        "jokers": _tell_jokers([pile for pile in score.piles if pile.jokers]),
    }


def _tell_jokers(piles: Sequence[Pile]) -> str:
    """Names each colour once, and gives the numbers only where the reader could not work them out."""
    if not piles:
        return ""
    count = sum(pile.jokers for pile in piles)
    if len(piles) in (1, count):
        sentence = ngettext("The joker counts as %(colours)s.", "The jokers count as %(colours)s.", count)
        return sentence % {"colours": get_text_list([CARD_NAMES[pile.colour] for pile in piles], _("and"))}
    return " ".join(
        ngettext(
            "%(count)d joker counts as %(colour)s.", "%(count)d jokers count as %(colour)s.", pile.jokers
        )
        % {"count": pile.jokers, "colour": CARD_NAMES[pile.colour]}
        for pile in piles
    )


@lru_cache(maxsize=512)
def _best_tally(collection: tuple[tuple[str, int], ...], colours: tuple[str, ...], table: str) -> Tally:
    """The tally is remembered, since placing jokers is a search, and most moves change no collection."""
    return tally(dict(collection), colours, table)


def _pile_label(pile: Pile) -> str:
    if pile.jokers:
        label = ngettext(
            "%(colour)s: %(cards)s and %(jokers)d joker, worth %(points)s",
            "%(colour)s: %(cards)s and %(jokers)d jokers, worth %(points)s",
            pile.jokers,
        )
    else:
        label = _("%(colour)s: %(cards)s, worth %(points)s")
    return label % {
        "colour": CARD_NAMES[pile.colour],
        "cards": ngettext("%(count)d card", "%(count)d cards", pile.cards) % {"count": pile.cards},
        "jokers": pile.jokers,
        "points": signed(pile.points),
    }


def _colour_pile(pile: Pile, origin: str | None = None) -> SafeString:
    return _pile(pile.colour, pile.cards, _pile_label(pile), pile.points, pile.jokers, origin)


def _bonus_pile(score: Tally, origin: str | None = None) -> SafeString:
    count, points = score.bonus // 2, score.bonus
    label = ngettext("%(count)d “+2” card, worth %(points)s", "%(count)d “+2” cards, worth %(points)s", count)
    return _pile(PLUS_TWO, count, label % {"count": count, "points": signed(points)}, points, 0, origin)


@piece("games/coloretto/pile.html")
def _pile(
    card: str, count: int, label: str, points: int, jokers: int, origin: str | None
) -> Mapping[str, Any]:
    """With no cards or jokers, a pile is an empty place."""
    return {
        "card": card,
        "count": count,
        "under": range(count - 1),
        "label": label,
        "points": signed(points) if points else "",
        "sign": "minus" if points < 0 else "plus",
        "jokers": range(jokers),
        "origin": origin,
    }

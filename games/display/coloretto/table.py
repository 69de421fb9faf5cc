"""How Coloretto looks and reads."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from games.display.base import Display, OptionText, Scene
from games.display.coloretto.coach import advice
from games.rules.coloretto.cards import COLOURS, GOLDEN_JOKER, JOKER, PLUS_TWO
from games.rules.coloretto.game import cards_under_last_round_card
from games.rules.coloretto.scoring import TABLES, Pile, Tally, tally
from games.rules.coloretto.values import (
    Discarded,
    Draw,
    Drew,
    GoldenCardWon,
    LastRoundCame,
    Place,
    Placed,
    RoundStarted,
    Row,
    Take,
    Took,
    View,
)
from games.rules.game import NOT_YOUR_TURN, Event

CARD_NAMES = {
    "orange": pgettext_lazy("chameleon", "orange"),
    "blue": pgettext_lazy("chameleon", "blue"),
    "brown": pgettext_lazy("chameleon", "brown"),
    "yellow": pgettext_lazy("chameleon", "yellow"),
    "grey": pgettext_lazy("chameleon", "grey"),
    "green": pgettext_lazy("chameleon", "green"),
    "pink": pgettext_lazy("chameleon", "pink"),
    JOKER: gettext_lazy("joker"),
    GOLDEN_JOKER: gettext_lazy("golden joker"),
    PLUS_TWO: gettext_lazy("+2"),
}


class Paint(NamedTuple):
    skin: str
    ground: str  # of the card
    shape: str  # an SVG path, which stands for the colour where colours cannot be told apart


PAINT = {
    "orange": Paint("#f4811f", "#ffdcb5", "M0-7A7 7 0 0 1 0 7 7 7 0 0 1 0-7z"),
    "blue": Paint("#3585e4", "#c9e2ff", "M0-8.5C3-4 6-1 6 2A6 6 0 0 1-6 2C-6-1-3-4 0-8.5z"),
    "brown": Paint("#96592f", "#e3c9ae", "M-6-6H6V6H-6z"),
    "yellow": Paint(
        "#f7cf1d", "#fff5b8", "M0-8 2.4-2.8 8-2.2 3.8 1.7 5 7.4 0 4.5-5 7.4-3.8 1.7-8-2.2-2.4-2.8z"
    ),
    "grey": Paint("#929ba5", "#e3e6ea", "M2-7.5A7.5 7.5 0 1 0 7 3.5 6.5 6.5 0 0 1 2-7.5z"),
    "green": Paint("#3da548", "#cdeec0", "M0-7.5 8 6.5H-8z"),
    "pink": Paint("#f06eaa", "#ffd9ea", "M0 7.5C-13-2-5-11 0-4 5-11 13-2 0 7.5z"),
}


class ColorettoDisplay(Display[View]):
    name = gettext_lazy("Coloretto")
    pitch = gettext_lazy(
        "Collect chameleons a row at a time: three colours score, and all the others cost you."
    )
    designer = "Michael Schacht"
    publisher = "Abacusspiele"
    usual_seats = 4
    aids = gettext_lazy("Each row shows what taking it would do to your score.")
    options = {
        "table": OptionText(
            label=gettext_lazy("Scoring table"),
            help=gettext_lazy(
                "On the brown table big piles are best. On the grey one a pile peaks at three cards."
            ),
            values={
                "brown": gettext_lazy("Brown: 1, 3, 6, 10, 15, 21"),
                "grey": gettext_lazy("Grey: 1, 4, 8, 7, 6, 5"),
            },
        ),
        "golden_joker": OptionText(
            label=gettext_lazy("Golden joker"),
            help=gettext_lazy("One joker is golden: whoever takes it also gets the top card of the pile."),
            values={False: gettext_lazy("Without"), True: gettext_lazy("With")},
        ),
    }
    refusals = {
        NOT_YOUR_TURN: gettext_lazy("It is not your turn."),
        "place_the_card": gettext_lazy("You have drawn a card, so you must place it in a row."),
        "draw_first": gettext_lazy("Draw a card before you choose a row for it."),
        "no_such_row": gettext_lazy("There is no such row on the table."),
        "row_taken": gettext_lazy("That row has already been taken in this round."),
        "rows_full": gettext_lazy("No row has room for a card, so you must take one."),
        "row_full": gettext_lazy("That row is full."),
        "row_empty": gettext_lazy("You cannot take an empty row."),
    }

    def tell(self, event: Event, names: Sequence[str]) -> str | None:
        match event:
            case RoundStarted(starter):
                return _("%(name)s starts a round.") % {"name": names[starter]}
            case Drew(seat, card):
                return _("%(name)s draws a card: %(card)s.") % {"name": names[seat], "card": CARD_NAMES[card]}
            case Placed(seat, card, row):
                return _("%(name)s adds to row %(row)d: %(card)s.") % {
                    "name": names[seat],
                    "card": CARD_NAMES[card],
                    "row": row + 1,
                }
            case Took(seat, row, cards):
                return _("%(name)s takes row %(row)d: %(cards)s.") % {
                    "name": names[seat],
                    "row": row + 1,
                    "cards": _name_cards(cards),
                }
            case GoldenCardWon(seat, card):
                return _("The golden joker brings %(name)s another card: %(card)s.") % {
                    "name": names[seat],
                    "card": CARD_NAMES[card],
                }
            case Discarded(cards):
                return _("The row that is left over leaves the game: %(cards)s.") % {
                    "cards": _name_cards(cards)
                }
            case LastRoundCame():
                return _("The last-round card turns up: the game ends with this round.")
        return None

    def instruction(self, scene: Scene[View]) -> str | None:
        if not scene.moves:
            return None
        if scene.view.drawn:
            return _("Place your card in a row.")
        if Draw() not in scene.moves:
            return _("The rows are full: take one.")
        if len(scene.moves) == 1:
            return _("Your turn: draw a card.")
        return _("Draw a card or take a row.")

    def coach(self, scene: Scene[View]) -> str:
        return advice(scene.view)

    def seats(self, scene: Scene[View]) -> Sequence[Mapping[str, Any]]:
        view = scene.view
        return [
            {"score": _signed(_tally(view, seat).total, plus=""), "out": seat in view.out and not scene.over}
            for seat in range(len(scene.names))
        ]

    def board(self, scene: Scene[View]) -> Mapping[str, Any]:
        view = scene.view
        return {
            "draw": scene.button(Draw()),
            "may_draw": Draw() in scene.moves,
            "drawn": view.drawn and CARD_NAMES[view.drawn],
            "before_last_round": view.pile - cards_under_last_round_card(view.golden_joker),
            "rows": [_row(scene, number, row) for number, row in enumerate(view.rows)],
            "collections": [_collection(scene, seat) for seat in range(len(scene.names))],
            "worths": TABLES[view.table][1:],
            "discarded": _name_cards(view.discarded),
        }

    def breakdowns(self, scene: Scene[View]) -> Sequence[Mapping[str, Any]]:
        return [_breakdown(_tally(scene.view, seat)) for seat in range(len(scene.names))]

    def examples(self) -> Mapping[str, Any]:
        held = {"orange": 6, "blue": 4, "green": 3, "pink": 2, JOKER: 1, PLUS_TWO: 1}
        return {
            "colours": COLOURS,
            "tables": [(table, worths[1:]) for table, worths in TABLES.items()],
            "collection": _breakdown(tally(held, COLOURS, "brown")),
        }

    def pieces(self) -> Mapping[str, Any]:
        return {"chameleons": [{"colour": colour, **paint._asdict()} for colour, paint in PAINT.items()]}


def _name_cards(cards: Iterable[str]) -> str:
    return ", ".join(str(CARD_NAMES[card]) for card in cards)


def _signed(points: int, plus: str = "+") -> str:
    return f"−{-points}" if points < 0 else f"{plus}{points}"


def _tally(view: View, seat: int) -> Tally:
    return _tally_of(tuple(view.collections[seat].items()), view.colours, view.table)


@lru_cache(maxsize=1024)
def _tally_of(collection: tuple[tuple[str, int], ...], colours: tuple[str, ...], table: str) -> Tally:
    """Memoised: placing jokers is a search, and most moves change no collection."""
    return tally(dict(collection), colours, table)


def _row(scene: Scene[View], number: int, row: Row) -> Mapping[str, Any]:
    """A row is one button, which takes it or, once a card is drawn, places that card in it."""
    move = Place(number) if scene.view.drawn else Take(number)
    legal = move in scene.moves
    if row.taken:
        label = _("Row %(row)d: taken")
    elif legal and isinstance(move, Take):
        label = _("Take row %(row)d: %(cards)s")
    elif legal:
        label = _("Place in row %(row)d: %(cards)s (room for %(room)d)")
    else:
        label = _("Row %(row)d: %(cards)s (room for %(room)d)")
    room = row.capacity - len(row.cards)
    return {
        "attrs": scene.button(move),
        "label": label % {"row": number + 1, "cards": _name_cards(row.cards) or _("empty"), "room": room},
        "offer": ("take" if isinstance(move, Take) else "place") if legal else "",
        "taken": row.taken,
        "cards": row.cards,
        "room": range(room),
    }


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
        "points": _signed(pile.points),
    }


@lru_cache(maxsize=2048)
def _render_pile(card: str, count: int, label: str = "", points: int = 0, jokers: int = 0) -> SafeString:
    """Memoised, since a table shows up to 45 piles. No cards and no jokers make an empty place."""
    context = {
        "card": card,
        "count": count,
        "label": label,
        "points": _signed(points) if points else "",
        "sign": "minus" if points < 0 else "plus",
        "jokers": range(jokers),
    }
    return render_to_string("games/coloretto/pile.html", context)


def _colour_pile(pile: Pile) -> SafeString:
    return _render_pile(pile.colour, pile.cards, _pile_label(pile), pile.points, pile.jokers)


def _joker_pile(view: View, seat: int) -> SafeString:
    held = view.collections[seat]
    count = held.get(JOKER, 0) + held.get(GOLDEN_JOKER, 0)
    return _render_pile(
        JOKER, count, ngettext("%(count)d joker", "%(count)d jokers", count) % {"count": count}
    )


def _bonus_pile(score: Tally) -> SafeString:
    count, points = score.bonus // 2, score.bonus
    label = ngettext("%(count)d “+2” card, worth %(points)s", "%(count)d “+2” cards, worth %(points)s", count)
    return _render_pile(PLUS_TWO, count, label % {"count": count, "points": _signed(points)}, points)


def _collection(scene: Scene[View], seat: int) -> Mapping[str, Any]:
    """Every colour has its column, held or not, so that rivals can be compared at a glance."""
    view = scene.view
    held = {pile.colour: _colour_pile(pile) for pile in _tally(view, seat).piles}
    colours = [held.get(colour) or _render_pile(colour, 0) for colour in view.colours]
    return {
        "name": scene.names[seat],
        "you": seat == scene.you,
        "piles": [*colours, _joker_pile(view, seat), _bonus_pile(_tally(view, seat))],
    }


def _breakdown(score: Tally) -> Mapping[str, Any]:
    plus = [_colour_pile(pile) for pile in score.piles if pile.points > 0]
    minus = [_colour_pile(pile) for pile in score.piles if pile.points < 0]
    jokers = [pile.colour for pile in score.piles for _joker in range(pile.jokers)]
    return {
        "plus": [*plus, _bonus_pile(score)] if score.bonus else plus,
        "minus": minus,
        "jokers": len(jokers),
        "joker_colours": _name_cards(jokers),
    }

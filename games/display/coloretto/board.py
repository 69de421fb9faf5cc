"""The pile, the rows and the collections, as one seat sees them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display.base import Scene
from games.display.coloretto.cards import CARD_NAMES, name_cards
from games.display.coloretto.piles import piles_of, signed, tally_of
from games.display.remembering import joined, piece
from games.rules.coloretto.cards import GOLDEN_JOKER, collect
from games.rules.coloretto.game import cards_under_last_round_card
from games.rules.coloretto.scoring import TABLES
from games.rules.coloretto.values import Draw, Place, Placed, RoundStarted, Row, Take, Took, View


@dataclass
class LatestMoves:
    """What the view has forgotten, but a player who looked away would want to see."""

    takes: dict[int, Took] = field(default_factory=dict)  # of this round, by row
    latest: Took | Placed | None = None


class Taken(NamedTuple):
    seat: int
    name: str
    cards: tuple[str, ...]


class Gain(NamedTuple):
    points: str
    sign: str
    label: str


class SeenRow(NamedTuple):
    attrs: SafeString
    label: str
    offer: str
    to_place: str | None  # the drawn card, if the viewer may place it here
    taken: bool
    take: Taken | None
    cards: tuple[str, ...]
    just_grew: bool
    room: range
    gain: Gain | None


def lay_out(scene: Scene[View]) -> Mapping[str, Any]:
    view, latest = scene.view, _latest_moves(scene)
    return {
        "draw": scene.button(Draw()),
        "may_draw": Draw() in scene.moves,
        "drawn": view.drawn and CARD_NAMES[view.drawn],
        "before_last_round": view.pile - cards_under_last_round_card(view.golden_joker),
        "rows": joined(_row(number, _seen_row(scene, number, latest)) for number in range(len(view.rows))),
        "collections": [_collection(scene, seat, latest) for seat in range(len(scene.names))],
        "key": _key(view.table),
        "discarded": name_cards(view.discarded),
    }


def name_row(scene: Scene[View], number: int) -> str:
    """Names a row by the move that it offers, if it offers one."""
    row, move = scene.view.rows[number], _move_for(scene.view, number)
    if row.taken:
        label = _("Row %(row)d: taken")
    elif move not in scene.moves:
        label = _("Row %(row)d: %(cards)s (room for %(room)d)")
    elif isinstance(move, Take):
        label = _("Take row %(row)d: %(cards)s")
    else:
        label = _("Place in row %(row)d: %(cards)s (room for %(room)d)")
    room = row.capacity - len(row.cards)
    return label % {"row": number + 1, "cards": name_cards(row.cards) or _("empty"), "room": room}


def _latest_moves(scene: Scene[View]) -> LatestMoves:
    latest, in_this_round = LatestMoves(), True
    for event in scene.look_back():
        if isinstance(event, Took | Placed):
            latest.latest = latest.latest or event
        if isinstance(event, Took) and in_this_round:
            latest.takes[event.row] = event
        in_this_round &= not isinstance(event, RoundStarted)
        if latest.latest and (not in_this_round or len(latest.takes) == len(scene.view.out)):
            break
    return latest


def _move_for(view: View, number: int) -> Place | Take:
    """A row is one button, which takes it or, once a card is drawn, places that card in it."""
    return Place(number) if view.drawn else Take(number)


def _seen_row(scene: Scene[View], number: int, latest: LatestMoves) -> SeenRow:
    row, move = scene.view.rows[number], _move_for(scene.view, number)
    offer = ("take" if isinstance(move, Take) else "place") if move in scene.moves else ""
    take = latest.takes.get(number) if row.taken else None
    return SeenRow(
        attrs=scene.button(move),
        label=name_row(scene, number),
        offer=offer,
        to_place=scene.view.drawn if offer == "place" else None,
        taken=row.taken,
        take=Taken(take.seat, scene.names[take.seat], take.cards) if take else None,
        cards=row.cards,
        just_grew=isinstance(latest.latest, Placed) and latest.latest.row == number,
        room=range(row.capacity - len(row.cards)),
        gain=_gain(scene, row, placing=offer == "place"),
    )


def _gain(scene: Scene[View], row: Row, placing: bool) -> Gain | None:
    """The aid: what taking the row would do to the viewer's score, with the drawn card if it may go there."""
    view = scene.view
    cards = (*row.cards, view.drawn) if placing and view.drawn else row.cards
    if not scene.aids or view.seat is None or view.seat in view.out or row.taken or not cards:
        return None
    held = view.collections[view.seat]
    gain = tally_of(view, collect(held, cards)).total - tally_of(view, held).total
    points = signed(gain) if gain else "0"
    if GOLDEN_JOKER in cards:
        label = _("Worth %(points)s to you, before the golden joker's extra card")
    else:
        label = _("With your card, worth %(points)s to you") if placing else _("Worth %(points)s to you")
    return Gain(
        points=f"{points}?" if GOLDEN_JOKER in cards else points,
        sign="plus" if gain > 0 else "minus" if gain else "even",
        label=label % {"points": points},
    )


def _collection(scene: Scene[View], seat: int, latest: LatestMoves) -> Mapping[str, Any]:
    origins = {}
    if isinstance(take := latest.latest, Took) and take.seat == seat and not scene.over:
        origins = {card: f"coloretto-laid-{take.row}-{place}" for place, card in enumerate(take.cards)}
    return {"name": scene.names[seat], "you": seat == scene.you, "piles": piles_of(scene.view, seat, origins)}


@piece("games/coloretto/row.html")
def _row(number: int, row: SeenRow) -> Mapping[str, Any]:
    return {"number": number, "row": row}


@piece("games/coloretto/key.html")
def _key(table: str) -> Mapping[str, Any]:
    return {"table": table, "worths": TABLES[table][1:]}

"""The ring, the hand and the score sheet, as one seat sees them.

Each is a `piece`, since the seats see the same but for their hands, and a card changes little of it.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display.base import Scene, Spread
from games.display.remembering import joined, piece
from games.display.sticks.art import bundle, name_sticks, walker
from games.rules.sticks.scoring import struck_out, total
from games.rules.sticks.values import BLUE_ZERO, HAND_SIZE, RED_ZERO, Hidden, Laid, Play, Stake, Trick, View


def lay_out(scene: Scene[View]) -> Mapping[str, Any]:
    view, names, over = scene.view, tuple(scene.names), scene.over
    trick = len(view.tricks) + 1
    board = {
        "places": joined(_place_of(scene, seat) for seat in range(len(names))),
        "last_trick": _last_trick(view.last_trick, names, view.round, view.rounds, trick, over),
        "sheet": _sheet(names, view.scores, view.rounds),
        "trick_is_full": len(view.trick) == len(names),
        "stake": "",
        "hand": "",
        "played": "",
    }
    if not over:
        board["stake"] = _stake(view.score_cards, view.stake, view.round, trick, scene.aids)
        board["hand"] = joined(_held_card(card, view.round, scene.button(Play(card))) for card in view.hand)
        board["played"] = _played(view.tricks) if scene.aids else ""
    return board


def spreads(hidden: Hidden, names: Sequence[str]) -> Sequence[Spread]:
    hands = [
        Spread(names[seat], [(f"sticks-card-{card}", str(card)) for card in hand], seat)
        for seat, hand in enumerate(hidden.hands)
    ]
    to_come = [(f"sticks-score-{card}", _name_score_card(card)) for card in hidden.score_pile]
    return [*hands, Spread(_("The score cards to come"), to_come)]


def name_play(card: int) -> str:
    return _("Play %(card)d") % {"card": card}


def score_line(scores: Sequence[int]) -> Mapping[str, Any]:
    struck = struck_out(scores)
    return {
        "rounds": [{"score": score, "struck": number in struck} for number, score in enumerate(scores)],
        "total": total(scores),
    }


def tell_stake(stake: Stake) -> str:
    return _("At stake: %(blue)s for the highest card, %(red)s for the lowest.") % {
        "blue": name_sticks(stake.blue),
        "red": name_sticks(-stake.red),
    }


def _name_score_card(card: str) -> str:
    if card == BLUE_ZERO:
        return _("Blue 0")
    return _("Red 0") if card == RED_ZERO else _("Score card %(number)s") % {"number": card}


def _place_of(scene: Scene[View], seat: int) -> SafeString:
    view = scene.view
    card = next((laid.card for laid in view.trick if laid.seat == seat), None)
    takes = _taken_by(card, view.trick, view.stake) if card and scene.aids else ()
    # A round's score is held up for the whole first trick of the next.
    scores = () if view.tricks or scene.over else view.scores[seat]
    name, awaited = scene.names[seat], seat == view.turn and not (scene.over or card)
    return _place(seat, name, awaited, view.sticks[seat], card, takes, scores, view.round, scene.over)


def _taken_by(card: int, trick: Sequence[Laid], stake: Stake) -> tuple[int, ...]:
    """Gives the sticks that a card would take if the trick ended now. A lone card is lowest and highest."""
    cards = [laid.card for laid in trick]
    return tuple(filter(None, (-stake.red * (card == min(cards)), stake.blue * (card == max(cards)))))


def _round_ended(scores: Sequence[int]) -> Mapping[str, int]:
    *earlier, score = scores
    return {"number": len(scores), "score": score, "struck": total(earlier) + score - total(scores)}


@piece("games/sticks/place.html")
def _place(
    seat: int,
    name: str,
    awaited: bool,
    sticks: int,
    card: int | None,
    takes: tuple[int, ...],
    scores: tuple[int, ...],
    round: int,
    over: bool,
) -> Mapping[str, Any]:
    """A seat's walker, and its card in this trick."""
    return {
        "seat": seat,
        "name": name,
        "awaited": awaited,
        "walker": _walker(seat, sticks),
        "held": _count(sticks),
        "card": card,
        "takes": takes and _shares(takes, True),
        "round_ended": scores and _round_ended(scores),
        "round": round,
        "over": over,
    }


@piece("games/sticks/walker.html")
def _walker(seat: int, sticks: int) -> Mapping[str, Any]:
    return {"seat": seat, "walker": walker(sticks)}


@piece("games/sticks/count.html")
def _count(sticks: int) -> Mapping[str, Any]:
    return {"sticks": bundle(sticks), "sign": ""}


@piece("games/sticks/shares.html")
def _shares(shares: tuple[int, ...], so_far: bool) -> Mapping[str, Any]:
    return {"shares": [bundle(sticks) for sticks in shares], "so_far": so_far}


@piece("games/sticks/stake.html")
def _stake(cards: tuple[str, ...], stake: Stake, round: int, trick: int, aids: bool) -> Mapping[str, Any]:
    return {
        "cards": joined(map(_score_card, cards)),
        "stake": tell_stake(stake),
        "blue": bundle(stake.blue),
        "red": bundle(-stake.red),
        "round": round,
        "trick": trick,
        "aids": aids,
    }


@piece("games/sticks/last_trick.html")
def _last_trick(
    last: Trick | None, names: tuple[str, ...], round: int, rounds: int, trick: int, over: bool
) -> Mapping[str, Any]:
    context = {"round": round, "rounds": rounds, "trick": trick, "tricks": HAND_SIZE, "over": over}
    if last is None:
        return context | {"last_trick": ()}
    cards = [
        {
            "name": names[laid.seat],
            "card": laid.card,
            # After a new deal, one of its numbers may be another card, in a hand or in the new trick.
            "deal": round - (trick == 1),
            "took": _shares(_taken_by(laid.card, last.cards, last.stake), False),
        }
        for laid in sorted(last.cards, key=lambda laid: laid.seat)
    ]
    return context | {"last_trick": cards}


@piece("games/sticks/held_card.html")
def _held_card(card: int, round: int, attrs: SafeString) -> Mapping[str, Any]:
    return {"card": card, "round": round, "attrs": attrs, "label": name_play(card)}


@piece("games/sticks/sheet.html")
def _sheet(names: tuple[str, ...], scores: tuple[tuple[int, ...], ...], rounds: int) -> Mapping[str, Any]:
    lines = [
        {"name": name, **score_line(own), "to_come": range(rounds - len(own))}
        for name, own in zip(names, scores, strict=True)
    ]
    return {"numbers": range(1, rounds + 1), "sheet": lines}


@piece("games/sticks/played.html")
def _played(tricks: tuple[Trick, ...]) -> Mapping[str, Any]:
    cards = sorted(laid.card for trick in tricks for laid in trick.cards)
    score_cards = sorted(card for trick in tricks for card in trick.score_cards)
    return {"cards": joined(map(_card, cards)), "score_cards": joined(map(_score_card, score_cards))}


@piece("games/sticks/card.html")
def _card(card: int) -> Mapping[str, Any]:
    return {"sprite": f"sticks-card-{card}", "label": card}


@piece("games/sticks/card.html")
def _score_card(card: str) -> Mapping[str, Any]:
    return {"sprite": f"sticks-score-{card}", "label": _name_score_card(card)}

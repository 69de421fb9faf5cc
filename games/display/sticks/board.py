"""The ring, the hand and the score sheet, as one seat sees them."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.display.base import Scene, Spread
from games.display.remembering import per_language
from games.display.sticks.art import bundle, name_sticks, walker
from games.rules.sticks.scoring import struck_out, total
from games.rules.sticks.values import BLUE_ZERO, HAND_SIZE, RED_ZERO, Hidden, Laid, Play, Stake, View


def lay_out(scene: Scene[View]) -> Mapping[str, Any]:
    view = scene.view
    return {
        **_common(replace(view, seat=None, hand=()), tuple(scene.names), scene.over, scene.aids),
        "hand": [
            {"card": card, "attrs": scene.button(Play(card)), "label": name_play(card)} for card in view.hand
        ],
    }


@per_language
def _common(view: View, names: Sequence[str], over: bool, aids: bool) -> Mapping[str, Any]:
    """What all the seats see alike, from a spectator's view."""
    scene = Scene(view, names, you=None, moves=(), over=over, epoch=0, aids=aids)
    return {
        "places": [_place(scene, seat) for seat in range(len(scene.names))],
        "trick_number": len(view.tricks) + 1,
        "tricks_a_round": HAND_SIZE,
        "score_cards": _score_cards(view.score_cards),
        "stake": tell_stake(view.stake),
        "blue": bundle(view.stake.blue),
        "red": bundle(-view.stake.red),
        "last_trick": _last_trick(scene),
        "round_numbers": range(1, view.rounds + 1),
        "score_sheet": [
            {"name": name, **score_line(scores), "to_come": range(view.rounds - len(scores))}
            for name, scores in zip(scene.names, view.scores, strict=True)
        ],
        "played_cards": sorted(laid.card for trick in view.tricks for laid in trick.cards),
        "played_score_cards": _score_cards(
            sorted(card for trick in view.tricks for card in trick.score_cards)
        ),
    }


def spreads(hidden: Hidden, names: Sequence[str]) -> Sequence[Spread]:
    hands = [
        Spread(names[seat], [(f"sticks-card-{card}", str(card)) for card in hand], seat)
        for seat, hand in enumerate(hidden.hands)
    ]
    to_come = [(f"sticks-score-{card['face']}", card["label"]) for card in _score_cards(hidden.score_pile)]
    return [*hands, Spread(_("The score cards to come"), to_come)]


@per_language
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


def _score_cards(cards: Sequence[str]) -> Sequence[Mapping[str, str]]:
    def label(card: str) -> str:
        if card == BLUE_ZERO:
            return _("Blue 0")
        return _("Red 0") if card == RED_ZERO else _("Score card %(number)s") % {"number": card}

    return [{"face": card, "label": label(card)} for card in cards]


def _place(scene: Scene[View], seat: int) -> Mapping[str, Any]:
    """A seat's walker, and its card in this trick."""
    view = scene.view
    card = next((laid.card for laid in view.trick if laid.seat == seat), None)
    return {
        "name": scene.names[seat],
        "awaited": seat == view.turn and not scene.over,
        "card": card,
        "walker": walker(view.sticks[seat]),
        "takes": _taken_by(card, view.trick, view.stake) if card and scene.aids else (),
        # It is held up for the whole first trick of the next round.
        "round_ended": _round_ended(view.scores[seat]) if not (view.tricks or scene.over) else None,
    }


def _taken_by(card: int, trick: Sequence[Laid], stake: Stake) -> Sequence[Mapping[str, Any]]:
    """Were the trick to end now. A card that lies alone is both the lowest and the highest."""
    cards = [laid.card for laid in trick]
    shares = (-stake.red * (card == min(cards)), stake.blue * (card == max(cards)))
    return [bundle(sticks) for sticks in shares if sticks]


def _round_ended(scores: Sequence[int]) -> Mapping[str, int] | None:
    if not scores:
        return None
    *earlier, score = scores
    return {"number": len(scores), "score": score, "struck": total(earlier) + score - total(scores)}


def _last_trick(scene: Scene[View]) -> Sequence[Mapping[str, Any]]:
    if (trick := scene.view.last_trick) is None:
        return ()
    # After a new deal, one of its numbers may be another card, in a hand or in the new trick.
    deal = scene.view.round - (not scene.view.tricks)
    return [
        {
            "name": scene.names[laid.seat],
            "card": laid.card,
            "deal": deal,
            "took": _taken_by(laid.card, trick.cards, trick.stake),
        }
        for laid in sorted(trick.cards, key=lambda laid: laid.seat)
    ]

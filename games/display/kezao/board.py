"""Lays out the board: the dice, the cards on the table, and the hands."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias

from games.display.base import Scene
from games.display.durations import reaction_time
from games.display.kezao import log, words
from games.rules.kezao.dice import Face, Rule, picks
from games.rules.kezao.rounds import THROWS_A_ROUND
from games.rules.kezao.throw import call_ms
from games.rules.kezao.values import Call, Open, Outcome, Pass, Play, Roll, Spot
from games.rules.kezao.view import OnTable, View

Context: TypeAlias = Mapping[str, Any]
Stage: TypeAlias = Literal[
    "pick", "shake", "call", "hear", "cue", "open", "sealed", "race", "done", "watch", "over"
]

# A hand that fits in two rows of four can have larger cards on a phone.
ROOMY_HAND = 8


def stage_of(scene: Scene[View]) -> Stage:
    """The phase, as this viewer takes part in it."""
    view = scene.view
    if scene.over or view.phase == "over":
        return "over"
    if view.phase == "roll":
        return "pick" if view.seat == view.roller else "shake"
    if view.phase == "call":
        return "call" if view.seat == view.roller else "hear"
    if view.phase == "cue":
        return "cue"
    if view.seat is None:
        return "watch" if view.rule else "sealed"
    if view.done[view.seat]:
        return "done" if view.rule else "sealed"
    return "race" if view.rule else "open"


def closed_throw(scene: Scene[View]) -> Outcome | None:
    """The last throw stays on the table until the next dice show."""
    return None if scene.view.faces else scene.view.last_throw


def lay_out(scene: Scene[View]) -> Context:
    view, stage, outcome = scene.view, stage_of(scene), closed_throw(scene)
    return {
        "stage": _on_stage(scene, stage),
        "timed": view.seat is not None and view.race_ends is not None and stage != "over",
        "timer": _timer(scene, stage),
        "closed": outcome and _closed(scene, outcome),
        "laid": [_laid(scene, laid) for laid in view.on_table],
        "free_slots": range(len(scene.names) - sum(not _is_rejected(view, laid) for laid in view.on_table)),
        "hand": _hand(scene, outcome),
        "roomy": len(view.dealt) <= ROOMY_HAND,
        "open_hands": _open_hands(scene),
        "throw": view.throws_in_round + 1,
        "throws": THROWS_A_ROUND,
    }


def has_erred(view: View) -> bool:
    return any(laid.seat == view.seat and _is_rejected(view, laid) for laid in view.on_table)


def _on_stage(scene: Scene[View], stage: Stage) -> Context:
    view = scene.view
    return {
        "name": stage,
        "live": view.live,
        "roller": _player(scene, view.roller),
        "unseen_dice": range(view.options.dice),
        "dice": _dice(view.faces, view.rule),
        "choices": _choices(scene, stage),
        "open": scene.button(Open()),
        "pass": scene.button(Pass()),
        "erred": has_erred(view),
        "may_spot": bool(view.spottable),
    }


def _player(scene: Scene[View], seat: int) -> Context:
    return {"seat": seat, "name": scene.names[seat], "is_you": seat == scene.you}


def _dice(faces: Sequence[Face], rule: Rule | None) -> list[Context]:
    """A call takes the other die away, so what shows is always the rule."""
    return [
        {"face": face, "name": words.face_name(face)}
        for face in faces
        if rule is None or face.colour in (rule.with_ if face.die == "with" else rule.without)
    ]


def _choices(scene: Scene[View], stage: Stage) -> list[Context]:
    if stage == "pick":
        return [
            {"dice": dice, "name": words.PICKS[dice], "attrs": scene.button(Roll(dice))}
            for dice in picks(scene.view.options.dice)
        ]
    if stage == "call":
        return [
            {"face": face, "name": words.face_name(face), "attrs": scene.button(Call(face.die == "with"))}
            for face in scene.view.faces
        ]
    return []


def _timer(scene: Scene[View], stage: Stage) -> Context | None:
    view = scene.view
    if stage in ("call", "hear") and view.call_ends is not None:
        return {"until": scene.unix_ms(view.call_ends), "total": call_ms(view.options.window)}
    # A sealed race that is done has nothing left to count down: the others have windows of their own.
    running = stage == "race" or (view.live and stage in ("done", "watch"))
    if running and view.race_ends is not None:
        return {"until": scene.unix_ms(view.race_ends), "total": view.options.window * 1000}
    return None


def _is_rejected(view: View, laid: OnTable) -> bool:
    """A wrong card holds no slot. Where rivals have to spot it, the page does not do it for them."""
    if view.options.spot_mistakes:
        return laid.spotted_by is not None
    return view.rule is not None and not view.rule.admits(laid.card)


def _laid(scene: Scene[View], laid: OnTable) -> Context:
    card = laid.card.id
    return {
        "id": card,
        "name": words.card_name(card),
        "owner": _player(scene, laid.seat),
        "time": "" if laid.ms is None else reaction_time(laid.ms),
        "rejected": _is_rejected(scene.view, laid),
        "spot": scene.button(Spot(card)) if card in scene.view.spottable else None,
    }


def _closed(scene: Scene[View], outcome: Outcome) -> Context:
    cards = []
    for judged in outcome.cards:
        cards.append(
            {
                "id": judged.card,
                "name": words.card_name(judged.card),
                "owner": _player(scene, judged.seat),
                # The card in the hand is then the piece that travels, back from the table.
                "held": any(card.id == judged.card for card in scene.view.dealt),
                "time": reaction_time(judged.ms),
                "verdict": judged.verdict,
                "drawn": outcome.drawn[judged.seat],
                "story": log.verdict(judged, outcome, scene.names),
            }
        )
    return {
        "dice": _dice(outcome.faces, outcome.rule),
        "cards": cards,
        "scorers": [_player(scene, seat) for seat in outcome.scorers],
    }


def _hand(scene: Scene[View], outcome: Outcome | None) -> list[Context]:
    """Every card keeps its place until the throw closes, so nothing moves under a finger."""
    view = scene.view
    held = {card.id for card in view.hand}
    news: dict[int, str] = {}
    if outcome and not outcome.scorers and view.seat is not None:
        news = {judged.card: judged.verdict for judged in outcome.cards}
        penalty = view.dealt[len(view.dealt) - outcome.drawn[view.seat] :]
        news |= {card.id: "drawn" for card in penalty}
    return [
        {
            "id": card.id,
            "name": words.card_name(card.id),
            "held": card.id in held,
            "news": news.get(card.id),
            "attrs": scene.button(Play(card.id)),
        }
        for card in view.dealt
    ]


def _open_hands(scene: Scene[View]) -> list[Context]:
    return [
        {"owner": _player(scene, seat), "cards": [(card.id, words.card_name(card.id)) for card in hand]}
        for seat, hand in enumerate(scene.view.open_hands or ())
        if seat != scene.you
    ]

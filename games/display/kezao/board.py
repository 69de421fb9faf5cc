"""Lays out the board: the dice, the cards on the table, and the hands."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from django.utils.safestring import SafeString

from games.display.base import Scene
from games.display.durations import reaction_time
from games.display.kezao import log, words
from games.display.remembering import joined, piece
from games.rules.kezao.dice import Die, Face, Rule, picks
from games.rules.kezao.race import SPOTTING_MS
from games.rules.kezao.rounds import THROWS_A_ROUND
from games.rules.kezao.throw import call_ms
from games.rules.kezao.values import Call, Open, Outcome, Pass, Play, Roll, Spot
from games.rules.kezao.view import OnTable, View

Context: TypeAlias = Mapping[str, Any]
Stage: TypeAlias = Literal[
    "pick", "shake", "call", "hear", "cue", "open", "sealed", "race", "done", "watch", "over"
]

# The style sheet lays out hands of up to so many cards.
HAND_SIZES = (7, 8, 10, 12, 14, 16, 21, 27, 36)
# With more cards than this, a closed throw shows its late ones as one pile, so that it fits a phone.
MOST_IN_A_ROW = 6


class Player(NamedTuple):
    seat: int
    name: str
    is_you: bool


class OnStage(NamedTuple):
    name: Stage
    live: bool
    roller: Player | None  # only where the stage shows who it is
    unseen_dice: range
    dice: tuple[Face, ...]
    picks: tuple[tuple[tuple[Die, ...], SafeString], ...]  # each with its button's attributes
    calls: tuple[tuple[Face, SafeString], ...]
    open: SafeString
    pass_: SafeString
    erred: bool
    may_spot: bool
    half: str


class LaidCard(NamedTuple):
    id: int
    owner: Player
    ms: int | None
    rejected: bool
    spot: SafeString | None


class LatePile(NamedTuple):
    top: int
    verdict: str
    size: int
    story: str


class JudgedCard(NamedTuple):
    id: int
    owner: Player
    held: bool  # The card in the hand is then the piece that travels, back from the table.
    ms: int
    verdict: str
    drawn: int
    story: str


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


def lay_out(scene: Scene[View]) -> dict[str, Any]:
    view, stage, outcome = scene.view, stage_of(scene), closed_throw(scene)
    judged = _judged(scene, outcome) if outcome else ()
    return {
        "stage": stage,
        "on_stage": _stage(_on_stage(scene, stage)),
        "timed": view.seat is not None and view.race_ends is not None and stage != "over",
        "timer": _timer(scene, stage),
        "cards": _closed_of(scene, outcome, judged) if outcome else _slots_of(scene, stage),
        "came_back": [card for card in judged if card.verdict != "slot" and card.owner.is_you],
        "hand": _hand(scene, outcome),
        "holds": next((size for size in HAND_SIZES if len(view.dealt) <= size), HAND_SIZES[-1]),
        "half": _half(scene),
        "open_hands": _open_hands(scene, [scene.you]),
        "throw": view.throws_in_round + 1,
        "throws": THROWS_A_ROUND,
    }


def lay_out_facing(scenes: Sequence[Scene[View]]) -> list[Context]:
    """Each half is a whole board. Only hands that neither half shows are left to be laid open."""
    here = [scene.you for scene in scenes]
    return [lay_out(scene) | {"open_hands": _open_hands(scene, here)} for scene in scenes]


def _half(scene: Scene[View]) -> str:
    """The end of every id that both halves of a screen would otherwise have."""
    return f"-for-{scene.you}" if scene.is_half else ""


def has_erred(view: View) -> bool:
    return any(laid.seat == view.seat and _is_rejected(view, laid) for laid in view.on_table)


def _on_stage(scene: Scene[View], stage: Stage) -> OnStage:
    view = scene.view
    to_pick = picks(view.options.dice) if stage == "pick" else ()
    to_call = view.faces if stage == "call" else ()
    return OnStage(
        name=stage,
        live=view.live,
        roller=_player(scene, view.roller) if stage in ("shake", "hear") else None,
        unseen_dice=range(view.options.dice),
        dice=_showing(view.faces, view.rule),
        picks=tuple((dice, scene.button(Roll(dice))) for dice in to_pick),
        calls=tuple((face, scene.button(Call(face.die == "with"))) for face in to_call),
        open=scene.button(Open()),
        pass_=scene.button(Pass()),
        erred=has_erred(view),
        may_spot=bool(view.spottable),
        half=_half(scene),
    )


def _player(scene: Scene[View], seat: int) -> Player:
    return Player(seat, scene.names[seat], seat == scene.you)


def _showing(faces: Sequence[Face], rule: Rule | None) -> tuple[Face, ...]:
    """A call takes the other die away, so what shows is always the rule."""
    return tuple(
        face
        for face in faces
        if rule is None or face.colour in (rule.with_ if face.die == "with" else rule.without)
    )


def _named(face: Face) -> Context:
    return {"face": face, "name": words.face_name(face)}


def _timer(scene: Scene[View], stage: Stage) -> Context | None:
    view = scene.view
    if stage in ("call", "hear") and view.call_ends is not None:
        return {"until": scene.unix_ms(view.call_ends), "total": call_ms(view.options.window)}
    # A sealed race that is done has nothing left to count down: the others have windows of their own.
    running = stage == "race" or (view.live and stage in ("done", "watch"))
    if running and view.race_ends is not None:
        if view.spotting_ends is not None and (stage != "race" or view.spotting_ends < view.race_ends):
            return {"until": scene.unix_ms(view.spotting_ends), "total": SPOTTING_MS}
        return {"until": scene.unix_ms(view.race_ends), "total": view.options.window * 1000}
    return None


def _is_rejected(view: View, laid: OnTable) -> bool:
    """A wrong card holds no slot. Where rivals have to spot it, the page does not do it for them."""
    if view.options.spot_mistakes:
        return laid.spotted_by is not None
    return view.rule is not None and not view.rule.admits(laid.card)


def _slots_of(scene: Scene[View], stage: Stage) -> SafeString:
    view, seats = scene.view, len(scene.names)
    cards = tuple(_laid(scene, laid) for laid in view.on_table if not laid.late)
    late = [laid for laid in view.on_table if laid.late]
    story = log.late_for_now([laid.seat for laid in late], scene.names) if late else ""
    pile = LatePile(late[-1].card.id, "late_full", len(late), story) if late else None
    return _slots(cards, pile, seats, view.options.spot_mistakes, view.live, stage == "race", _half(scene))


def _laid(scene: Scene[View], laid: OnTable) -> LaidCard:
    card = laid.card.id
    spot = scene.button(Spot(card)) if card in scene.view.spottable else None
    return LaidCard(card, _player(scene, laid.seat), laid.ms, _is_rejected(scene.view, laid), spot)


def _closed_of(scene: Scene[View], outcome: Outcome, cards: tuple[JudgedCard, ...]) -> SafeString:
    scorers = tuple(_player(scene, seat) for seat in outcome.scorers)
    late, pile = [card for card in cards if card.verdict not in ("slot", "mistake")], None
    if len(cards) > MOST_IN_A_ROW and len(late) > 1:
        pile = LatePile(late[0].id, late[0].verdict, len(late), " ".join(card.story for card in late))
        cards = tuple(card for card in cards if card not in late)
    dice = _showing(outcome.faces, outcome.rule)
    return _closed(scene.view.throw, dice, cards, pile, scorers, _half(scene))


def _judged(scene: Scene[View], outcome: Outcome) -> tuple[JudgedCard, ...]:
    return tuple(
        JudgedCard(
            id=judged.card,
            owner=_player(scene, judged.seat),
            held=any(card.id == judged.card for card in scene.view.dealt),
            ms=judged.ms,
            verdict=judged.verdict,
            drawn=outcome.drawn[judged.seat],
            story=log.verdict(judged, outcome, scene.names),
        )
        for judged in outcome.cards
    )


def _hand(scene: Scene[View], outcome: Outcome | None) -> SafeString:
    """Every card keeps its place until the throw closes, so nothing moves under a finger."""
    view = scene.view
    held = {card.id for card in view.hand}
    news: dict[int, str] = {}
    if outcome and not outcome.scorers and view.seat is not None:
        news = {judged.card: judged.verdict for judged in outcome.cards}
        penalty = view.dealt[len(view.dealt) - outcome.drawn[view.seat] :]
        news |= {card.id: "drawn" for card in penalty}
    return joined(
        _held_card(card.id, card.id in held, news.get(card.id), scene.button(Play(card.id)))
        for card in view.dealt
    )


def _open_hands(scene: Scene[View], shown: Sequence[int | None]) -> list[Context]:
    return [
        {"owner": _player(scene, seat), "cards": [(card.id, words.card_name(card.id)) for card in hand]}
        for seat, hand in enumerate(scene.view.open_hands or ())
        if seat not in shown
    ]


@piece("games/kezao/stage.html")
def _stage(stage: OnStage) -> Context:
    return {
        "stage": stage,
        "dice": [_named(face) for face in stage.dice],
        "picks": [{"dice": dice, "name": words.PICKS[dice], "attrs": attrs} for dice, attrs in stage.picks],
        "calls": [{**_named(face), "attrs": attrs} for face, attrs in stage.calls],
    }


@piece("games/kezao/slots.html")
def _slots(
    cards: tuple[LaidCard, ...],
    pile: LatePile | None,
    seats: int,
    spot_mistakes: bool,
    live: bool,
    racing: bool,
    half: str,
) -> Context:
    return {
        "cards": joined(_laid_card(card, half) for card in cards),
        "pile": pile,
        "half": half,
        "slots": None if spot_mistakes else seats,
        "free": range(seats - sum(not card.rejected for card in cards)),
        "live": live,
        "racing": racing,
    }


@piece("games/kezao/laid_card.html")
def _laid_card(card: LaidCard, half: str) -> Context:
    time = "" if card.ms is None else reaction_time(card.ms)
    return {"card": card, "card_name": words.card_name(card.id), "time": time, "half": half}


@piece("games/kezao/closed.html")
def _closed(
    throw: int,
    dice: tuple[Face, ...],
    cards: tuple[JudgedCard, ...],
    pile: LatePile | None,
    scorers: tuple[Player, ...],
    half: str,
) -> Context:
    return {
        "throw": throw,
        "dice": [_named(face) for face in dice],
        "cards": joined(map(_judged_card, cards)),
        "pile": pile,
        "scorers": scorers,
        "half": half,
    }


@piece("games/kezao/judged_card.html")
def _judged_card(card: JudgedCard) -> Context:
    return {"card": card, "card_name": words.card_name(card.id), "time": reaction_time(card.ms)}


@piece("games/kezao/held_card.html")
def _held_card(card: int, held: bool, news: str | None, attrs: SafeString) -> Context:
    return {"card": card, "card_name": words.card_name(card), "held": held, "news": news, "attrs": attrs}

"""Kezao bots. They play as a person does: it takes time to find a card, and some are wrong."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from random import Random
from statistics import fmean

from games.bots.choice import Bot, Choice, Reaction, about
from games.rules.game import Millis
from games.rules.kezao.cards import COLOURS, DECK, Card
from games.rules.kezao.dice import Die, Face, Rule, called_rule, needs_call, picks, rule_of
from games.rules.kezao.race import SPOTTING_MS
from games.rules.kezao.throw import call_ms
from games.rules.kezao.values import Call, Move, Open, Pass, Play, Roll, Spot
from games.rules.kezao.view import View

# Whatever its level, a bot lets people read how the last throw ended before it rolls.
LAST_THROW_MS, LAST_CARD_MS, LAST_ROUND_MS = 2000, 200, 2500
ROLL_MS = 500
CALL_MS = 1300
# With seven cards and two faces, these add up to about five seconds, which each level then shortens.
READING_MS, FACE_MS, CROSSED_OUT_MS, CARD_MS = 2600, 400, 300, 200
# Once the rule has sunk in, a further card takes only this share of that time.
FURTHER_CARD_SHARE = 0.35
SPOT_MS = 1600


@dataclass(frozen=True)
class Racer:
    time_share: float
    mistake_rate: float
    # For each look at the table, and it has another after every step.
    spot_rate: float
    picks_dice: bool = False

    def __call__(self, view: View, random: Random) -> Choice[Move] | None:
        if view.phase == "roll":
            dice = picks(view.options.dice)
            pick = max(dice, key=partial(_cards_shed, view)) if self.picks_dice else random.choice(dice)
            return Choice(Roll(pick), _time_to_read(view) + about(ROLL_MS, random))
        if view.phase == "call":
            return _call(view, random)
        if view.rule is None:
            return Choice(Open(), 0)
        if _is_done(view):
            return _spot(self, view, view.rule, random)
        return _race(self, view, view.rule, random)


easy = Racer(time_share=1, mistake_rate=0.2, spot_rate=0.3)
normal = Racer(time_share=0.43, mistake_rate=0.08, spot_rate=0.5)
hard = Racer(time_share=0.33, mistake_rate=0.05, spot_rate=0.7, picks_dice=True)


def stand_in(view: View, random: Random) -> Choice[Move] | None:
    """It keeps the table going, but a race is won by the player or not at all."""
    if view.phase != "race":
        return easy(view, random)
    return None if _is_done(view) else Choice(Pass(), 0)


def may_hint(view: View) -> bool:
    """Finding a card that fits is the whole game, so only the roller's choices have hints."""
    return view.phase in ("roll", "call")


def reaction_in(before: View, move: Move, after: View) -> Reaction | None:
    """For a review. A rule's kind is its dice, as in `with without`."""
    if (rule := before.rule) is None:
        return None
    kind = " ".join(["with"] * len(rule.with_) + ["without"] * len(rule.without))
    is_first = before.hand == before.dealt
    match move:
        case Play(card):
            # The card may have closed the throw.
            times = {judged.card: judged.ms for judged in after.last_throw.cards} if after.last_throw else {}
            ms = next((laid.ms for laid in after.on_table if laid.card.id == card), times.get(card))
            return Reaction(kind, is_first, rule.admits(DECK[card]), ms)
        case Pass() if is_first:
            return Reaction(kind, is_first, not any(map(rule.admits, before.hand)), None)
    return None


def _time_to_read(view: View) -> Millis:
    if (closed := view.last_throw) is None:
        return LAST_THROW_MS
    return LAST_THROW_MS + LAST_CARD_MS * len(closed.cards) + (LAST_ROUND_MS if closed.scorers else 0)


def _is_done(view: View) -> bool:
    assert view.seat is not None
    return view.done[view.seat]


def _cards_shed(view: View, dice: Sequence[Die]) -> float:
    """How many of its cards would fit a slot, on average over all that those dice can show."""

    def shed(faces: Sequence[Face]) -> int:
        calls = (True, False) if needs_call(faces) else ()
        rules = [called_rule(faces, with_) for with_ in calls] or [rule_of(faces)]
        return min(len(view.hand_sizes), max(sum(map(rule.admits, view.hand)) for rule in rules))

    return fmean(map(shed, product(*([Face(die, colour) for colour in COLOURS] for die in dice))))


def _call(view: View, random: Random) -> Choice[Move]:
    def fitting(with_: bool) -> int:
        return sum(called_rule(view.faces, with_).admits(card) for card in view.hand)

    thinking = min(about(CALL_MS, random), call_ms(view.options.window) // 2) if view.live else 0
    return Choice(Call(max(True, False, key=fitting)), thinking)


def _race(racer: Racer, view: View, rule: Rule, random: Random) -> Choice[Move]:
    times = [laid.ms for laid in view.on_table if laid.ms is not None]
    elapsed, looking = max(times, default=0), round(racer.time_share * _looking_time(view, rule))
    gap = about(round(looking * FURTHER_CARD_SHARE) if times else looking, random)
    if not times and not view.live and view.seat == view.roller and needs_call(view.faces):
        gap += about(round(racer.time_share * CALL_MS), random)
    time_left = view.options.window * 1000 - elapsed
    card = _find_card(view, rule, racer.mistake_rate, random)
    move = Play(card.id, elapsed + gap) if card and gap <= time_left else Pass()
    # A sealed race is not watched, so there is no point in waiting: the card carries its time.
    return Choice(move, min(gap, time_left), is_reaction=True) if view.live else Choice(move, 0)


def _looking_time(view: View, rule: Rule) -> Millis:
    faces = len(rule.with_) + len(rule.without)
    return READING_MS + faces * FACE_MS + len(rule.without) * CROSSED_OUT_MS + len(view.hand) * CARD_MS


def _find_card(view: View, rule: Rule, mistake_rate: float, random: Random) -> Card | None:
    fitting = [card for card in view.hand if rule.admits(card)]
    wrong = [card for card in view.hand if not rule.admits(card)]
    if not fitting:
        return None
    return random.choice(wrong if wrong and random.random() < mistake_rate else fitting)


def _spot(racer: Racer, view: View, rule: Rule, random: Random) -> Choice[Move] | None:
    wrong = [card for card in view.spottable if not rule.admits(DECK[card])]
    if not wrong or random.random() >= racer.spot_rate:
        return None
    thinking = min(about(SPOT_MS, random), SPOTTING_MS - 500)
    return Choice(Spot(random.choice(wrong)), thinking, is_reaction=True)


LEVELS: Mapping[str, Bot[View, Move]] = {"easy": easy, "normal": normal, "hard": hard}

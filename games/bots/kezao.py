"""Kezao bots. They play as a person does: it takes time to find a card, and some are wrong."""

from collections.abc import Mapping
from random import Random

from games.bots.choice import Bot, Choice, about
from games.rules.game import Millis
from games.rules.kezao.cards import DECK, Card
from games.rules.kezao.dice import Rule, called_rule, needs_call, picks
from games.rules.kezao.race import SPOTTING_MS
from games.rules.kezao.throw import call_ms
from games.rules.kezao.values import Call, Move, Open, Pass, Play, Roll, Spot
from games.rules.kezao.view import View

# Whatever its level, a bot lets people read how the last throw ended before it rolls.
LAST_THROW_MS, LAST_CARD_MS, LAST_ROUND_MS = 2000, 200, 2500
ROLL_MS = 500
CALL_MS = 1300
# With seven cards and two faces, these add up to about five seconds.
READING_MS, FACE_MS, CROSSED_OUT_MS, CARD_MS = 2600, 400, 300, 200
# Once the rule has sunk in, a further card takes only this share of that time.
FURTHER_CARD_SHARE = 0.35
MISTAKE_RATE = 0.2
SPOT_MS = 1600
# For each look at the table, and it has another after every step.
SPOT_RATE = 0.3


def easy(view: View, random: Random) -> Choice[Move] | None:
    if view.phase == "roll":
        roll = Roll(random.choice(picks(view.options.dice)))
        return Choice(roll, _time_to_read(view) + about(ROLL_MS, random))
    if view.phase == "call":
        return _call(view, random)
    if view.rule is None:
        return Choice(Open(), 0)
    if _is_done(view):
        return _spot(view, view.rule, random)
    return _race(view, view.rule, random)


def stand_in(view: View, random: Random) -> Choice[Move] | None:
    """It keeps the table going, but a race is won by the player or not at all."""
    if view.phase != "race":
        return easy(view, random)
    return None if _is_done(view) else Choice(Pass(), 0)


def _time_to_read(view: View) -> Millis:
    if (closed := view.last_throw) is None:
        return LAST_THROW_MS
    return LAST_THROW_MS + LAST_CARD_MS * len(closed.cards) + (LAST_ROUND_MS if closed.scorers else 0)


def _is_done(view: View) -> bool:
    assert view.seat is not None
    return view.done[view.seat]


def _call(view: View, random: Random) -> Choice[Move]:
    def fitting(with_: bool) -> int:
        return sum(called_rule(view.faces, with_).admits(card) for card in view.hand)

    thinking = min(about(CALL_MS, random), call_ms(view.options.window) // 2) if view.live else 0
    return Choice(Call(max(True, False, key=fitting)), thinking)


def _race(view: View, rule: Rule, random: Random) -> Choice[Move]:
    times = [laid.ms for laid in view.on_table if laid.ms is not None]
    elapsed, looking = max(times, default=0), _looking_time(view, rule)
    gap = about(round(looking * FURTHER_CARD_SHARE) if times else looking, random)
    if not times and not view.live and view.seat == view.roller and needs_call(view.faces):
        gap += about(CALL_MS, random)
    time_left = view.options.window * 1000 - elapsed
    card = _find_card(view, rule, random)
    move = Play(card.id, elapsed + gap) if card and gap <= time_left else Pass()
    # A sealed race is not watched, so there is no point in waiting: the card carries its time.
    return Choice(move, min(gap, time_left), is_reaction=True) if view.live else Choice(move, 0)


def _looking_time(view: View, rule: Rule) -> Millis:
    faces = len(rule.with_) + len(rule.without)
    return READING_MS + faces * FACE_MS + len(rule.without) * CROSSED_OUT_MS + len(view.hand) * CARD_MS


def _find_card(view: View, rule: Rule, random: Random) -> Card | None:
    fitting = [card for card in view.hand if rule.admits(card)]
    wrong = [card for card in view.hand if not rule.admits(card)]
    if not fitting:
        return None
    return random.choice(wrong if wrong and random.random() < MISTAKE_RATE else fitting)


def _spot(view: View, rule: Rule, random: Random) -> Choice[Move] | None:
    wrong = [card for card in view.spottable if not rule.admits(DECK[card])]
    if not wrong or random.random() >= SPOT_RATE:
        return None
    thinking = min(about(SPOT_MS, random), SPOTTING_MS - 500)
    return Choice(Spot(random.choice(wrong)), thinking, is_reaction=True)


LEVELS: Mapping[str, Bot[View, Move]] = {"easy": easy}

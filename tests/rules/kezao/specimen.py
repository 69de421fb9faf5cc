"""How the suites play Kezao."""

import msgspec

from games.rules.kezao.cards import COLOURS, DECK
from games.rules.kezao.dice import Rule
from games.rules.kezao.values import Pass, Play
from tests.specimens import Position, Specimen

PASS = {"type": "pass"}


def fitting_cards(view):
    """The ids of the cards that fit the throw, in a view as JSON."""
    rule = msgspec.convert(view["rule"], Rule)
    return [card["id"] for card in view["hand"] if rule.admits(DECK[card["id"]])]


def card_that_fits(view, moves):
    """Playing any card at all would drag a round out to its thirtieth throw."""
    if PASS not in moves:
        return None
    return next(({"type": "play", "card": card} for card in fitting_cards(view)), PASS)


def racing(mistakes):
    """The viewer starts with so many mistakes, and then passes. The others mostly play what fits."""

    def choose(view, moves, luck):
        if Pass() not in moves:
            return luck.choice(moves)
        if view.seat == 0:
            wanted = [card for card in view.hand if not view.rule.admits(card)]
            return Play(wanted[0].id) if wanted and len(view.hand) < 7 + 3 * mistakes else Pass()
        right = luck.random() < 0.9
        wanted = [card for card in view.hand if view.rule.admits(card) == right]
        return Play(wanted[0].id) if wanted else Pass()

    return choose


def playing_any_card(view, moves, luck):
    return moves[0] if Pass() in moves or view.phase != "race" else luck.choice(moves)


def mixed_dice(view, moves, luck):
    return Pass() if Pass() in moves else moves[len(moves) // 2]


def racing_fallibly(view, moves, luck):
    """The viewer errs in the first throw and passes in the second. After that, everybody plays what fits."""
    if Pass() not in moves:
        return luck.choice(moves)
    slip = view.seat == 0 and {0: "wrong card", 1: "pass"}.get(view.throw)
    wanted = [card for card in view.hand if view.rule.admits(card) != (slip == "wrong card")]
    dawdles = view.seat != 0 and view.throw < 2
    return Play(wanted[0].id) if wanted and slip != "pass" and not dawdles else Pass()


def _mid_race(cards):
    return lambda view, moves: (
        Pass() in moves
        and len(view.hand) == cards
        and len(view.on_table) == 2
        and view.rule.with_
        and view.rule.without
    )


def _verdicts(view):
    return {judged.verdict for judged in view.last_throw.cards} if view.last_throw else set()


POSITIONS = {
    "kezao": Position("kezao", _mid_race(7), racing(0)),
    "kezao-13-cards": Position("kezao", _mid_race(13), racing(2)),
    "kezao-spotting": Position(
        "kezao",
        lambda view, moves: Pass() in moves and sum(bool(laid.late) for laid in view.on_table) > 2,
        playing_any_card,
        {"spot_mistakes": True},
    ),
    "kezao-roll": Position(
        "kezao", lambda view, moves: view.phase == "roll" and moves and view.throw, racing(0)
    ),
    "kezao-call": Position("kezao", lambda view, moves: view.phase == "call" and moves, mixed_dice),
    "kezao-cue": Position("kezao", lambda view, moves: view.phase == "cue" and view.throw, racing(0)),
    "kezao-mistake": Position(
        "kezao", lambda view, moves: len(view.hand) == 13 and "mistake" in _verdicts(view), racing(2)
    ),
    "kezao-late": Position("kezao", lambda view, moves: "late_full" in _verdicts(view), racing(0)),
    "kezao-round": Position("kezao", lambda view, moves: view.round == 2, racing(0)),
    "kezao-sealed": Position(
        "kezao",
        lambda view, moves: view.phase == "race" and view.rule is None,
        racing(0),
        pace="correspondence",
    ),
    "kezao-over": Position("kezao", lambda view, moves: view.phase == "over", racing(0), {"points": 2}),
}

SPECIMEN = Specimen(
    short_options={"points": 1},
    patient_options={"window": 60},
    plain_options={"dice": 1},  # with one die there is never a call
    bots=3,
    positions=POSITIONS,
    sensible_move=card_that_fits,
    flawed_play=racing_fallibly,
    view_fields={"throw", "rule", "hand", "hand_sizes", "points"},
    designer="Pierre Bellet",
    house_rules=2,
    suggests_a_short_match=True,
    look_alikes={
        "Kezao's dice": ([f"{die}-{colour}" for die in ("with", "without") for colour in COLOURS], 56, 56),
        "Kezao's signs": ([f"mark-{colour}" for colour in COLOURS], 22, 22),
    },
)

"""What the conformance suite must know of Kezao."""

from itertools import product

from msgspec.structs import replace

from games.rules.kezao import race
from games.rules.kezao.cards import COLOURS, DECK
from games.rules.kezao.dice import Face, rule_of
from games.rules.kezao.values import Call, Laid, Open, Pass, Play, Race, Roll, Spot

PLAYTHROUGHS = {1: "b2b986aa9fceb67c", 2: "16a6461a0450f527"}

MOVES = [
    *(Roll(dice) for count in range(4) for dice in product(("with", "without"), repeat=count)),
    *(Play(card, ms) for card in range(-1, 61) for ms in (None, 830)),
    *(Spot(card) for card in range(-1, 61)),
    Call(True),
    Call(False),
    Open(),
    Pass(),
]


def as_listed(move):
    match move:
        case Roll(dice):
            return Roll(tuple(sorted(dice)))
        case Play(card):
            return Play(card)
    return move


def check_material(state):
    assert sorted(sum(state.hands, state.pile + state.set_aside)) == list(range(60))
    assert all(laid.card in state.hands[laid.seat] for laid in state.throw.laid)
    assert len({laid.card for laid in state.throw.laid}) == len(state.throw.laid)


def check_reach(match):
    steps = [step for step in match.steps[1:] if step.before.round == step.state.round]
    ran_out = any(not step.state.pile or len(step.state.pile) > len(step.before.pile) for step in steps)
    # A wrong card that nobody spots draws no penalty, so with spotting the pile may last.
    assert ran_out or match.state.options.spot_mistakes


def disguise(state, seat, random):
    state = _deal_anew(state, seat, random)
    if state.live or state.throw.phase == "over":
        return _retime(state, seat, random)
    if state.throw.phase == "race":
        return _race_anew(state, seat, random)
    return state if seat == state.throw.roller else _roll_anew(state, random)


def _deal_anew(state, seat, random):
    held = {card for hand in state.hands for card in hand}
    seen = held if state.options.open_hands else set(() if seat is None else state.hands[seat])
    if state.live:
        seen |= {laid.card for laid in state.throw.laid}
    unseen = sorted({*held, *state.pile} - seen)
    swap = dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))
    hands = tuple(tuple(swap.get(card, card) for card in hand) for hand in state.hands)
    return replace(state, hands=hands, pile=tuple(swap[card] for card in state.pile))


def _retime(state, seat, random):
    laid = (
        card if card.seat == seat else replace(card, ms=random.randrange(9000)) for card in state.throw.laid
    )
    retimed = _with_throw(state, laid=tuple(laid))
    # Where rivals spot mistakes, everybody sees which cards are late, though not their times.
    return retimed if race.late_cards(retimed) == race.late_cards(state) else state


def _roll_anew(state, random):
    """The roller has not rolled yet, or is making a call."""
    races = [Race()] * len(state.hands)
    if state.throw.phase == "call":
        return _with_throw(state, phase="roll", phase_ends=None, faces=(), races=tuple(races))
    colour = random.choice(COLOURS)
    races[state.throw.roller] = Race(started=1)
    faces = (Face("with", colour), Face("without", colour))
    return _with_throw(state, phase="call", phase_ends=5001, faces=faces, races=tuple(races))


def _race_anew(state, seat, random):
    """Other dice, unless the seat opened them, and other races for its rivals. Who is done stays."""
    throw = state.throw
    faces, rule = throw.faces, throw.rule
    if seat is None or throw.races[seat].started is None:
        faces = (Face(random.choice(("with", "without")), random.choice(COLOURS)),) * len(faces)
        rule = rule_of(faces)
    races, laid = list(throw.races), [card for card in throw.laid if card.seat == seat]
    for rival, hand in enumerate(state.hands):
        if rival == seat:
            continue
        done = race.is_done(state, rival)
        cards = hand if done else [card for card in hand[1:] if rule.admits(DECK[card])]
        played = cards[: random.randrange(len(state.hands))]
        laid += [Laid(rival, card, random.randrange(9000)) for card in played]
        races[rival] = Race(started=random.randrange(9000) if played else None, stopped=done)
    return _with_throw(state, faces=faces, rule=rule, races=tuple(races), laid=tuple(laid), last_card_at=1)


def _with_throw(state, **fields):
    return replace(state, throw=replace(state.throw, **fields))

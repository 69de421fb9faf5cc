"""Where a race stands: who is done, how fast a card was, and when the throw closes."""

from math import isfinite

from games.rules.game import Action, Actor, Millis
from games.rules.kezao.cards import DECK
from games.rules.kezao.values import Laid, Play, State

LAG_ALLOWANCE_MS = 400
CLOSING_MS = 500
SPOTTING_MS = 3000


def laid_by(state: State, seat: int) -> list[Laid]:
    return [laid for laid in state.throw.laid if laid.seat == seat]


def hand_of(state: State, seat: int) -> tuple[int, ...]:
    played = {laid.card for laid in state.throw.laid}
    return tuple(card for card in state.hands[seat] if card not in played)


def fits(state: State, card: int) -> bool:
    return state.throw.rule is not None and state.throw.rule.admits(DECK[card])


def counts_as_wrong(state: State, laid: Laid) -> bool:
    return laid.spotted_by is not None if state.spotting else not fits(state, laid.card)


def is_done(state: State, seat: int) -> bool:
    played = laid_by(state, seat)
    slots = len(state.hands)
    return (
        state.throw.races[seat].stopped
        or len(played) in (slots, len(state.hands[seat]))
        or any(counts_as_wrong(state, laid) for laid in played)
    )


def is_racing(state: State, seat: int) -> bool:
    started = state.throw.races[seat].started is not None
    return state.throw.phase == "race" and started and not is_done(state, seat)


def spottable(state: State, seat: int) -> list[int]:
    if not (state.spotting and state.throw.races[seat].may_spot):
        return []
    return [laid.card for laid in state.throw.laid if laid.seat != seat and laid.spotted_by is None]


def may_act(state: State, seat: int) -> bool:
    return is_racing(state, seat) or bool(spottable(state, seat))


def window_ends(state: State, seat: int) -> Millis | None:
    started = state.throw.races[seat].started
    return None if started is None else started + state.options.window * 1000


def cut_offs(state: State) -> dict[int, Millis]:
    """When each race under way stops, its last card having had the time to arrive."""
    return {
        seat: ends + LAG_ALLOWANCE_MS
        for seat in range(len(state.hands))
        if is_racing(state, seat) and (ends := window_ends(state, seat)) is not None
    }


def reaction_time(state: State, action: Action[Play]) -> int:
    """The page's figure is believed as far as lag can explain it, and no further."""
    measured = max(0, action.at - (state.throw.races[action.seat].started or 0))
    reported = action.move.ms
    # Lenient JSON parsers let NaN and Infinity in. They are stored as null, so they must count as null.
    if reported is None or (isinstance(reported, float) and not isfinite(reported)):
        reported = measured
    if action.by is not Actor.BOT:
        reported = min(max(reported, measured - LAG_ALLOWANCE_MS), measured)
    return max(round(reported), 0, *(laid.ms for laid in laid_by(state, action.seat)))


def is_decided(state: State) -> bool:
    """Whether fitting cards fill the slots or empty a hand."""
    fitting = [0] * len(state.hands)
    erred: set[int] = set()
    for laid in state.throw.laid:
        if counts_as_wrong(state, laid):
            erred.add(laid.seat)
        fitting[laid.seat] += laid.seat not in erred
    emptied = any(count == len(hand) for count, hand in zip(fitting, state.hands, strict=True))
    return emptied or sum(fitting) >= len(state.hands)


def closes_at(state: State) -> Millis | None:
    throw = state.throw
    if all(is_done(state, seat) for seat in range(len(state.hands))):
        soonest = 0
    elif throw.decided_at is not None:
        soonest = throw.decided_at + CLOSING_MS
    else:
        return None
    if state.spotting and throw.last_card_at is not None:
        return max(soonest, throw.last_card_at + SPOTTING_MS)
    return soonest

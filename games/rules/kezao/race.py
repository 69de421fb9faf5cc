"""Where a race stands: who is done, which cards hold the slots, and when the throw closes."""

from math import isfinite

from msgspec.structs import replace

from games.rules.game import Action, Actor, Millis
from games.rules.kezao.cards import DECK
from games.rules.kezao.values import Judged, Laid, Play, State, Verdict
from games.rules.seats import clockwise_from

LAG_ALLOWANCE_MS = 400
CLOSING_MS = 500
SPOTTING_MS = 3000
SAME_TIME_MS = 100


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


def judge(state: State) -> tuple[Judged, ...]:
    """Goes through the cards by reaction time; equal times go to the roller, then clockwise."""
    order = clockwise_from(state.throw.roller, len(state.hands))
    free_slots = len(state.hands)
    cards_left = [len(hand) for hand in state.hands]
    erred: set[int] = set()
    ended_at: int | None = None
    judged = []
    for laid in sorted(state.throw.laid, key=lambda laid: (laid.ms, order.index(laid.seat))):
        verdict: Verdict
        if ended_at is not None and laid.ms > ended_at + SAME_TIME_MS:
            verdict = "late_ended"
        elif not free_slots:
            verdict = "late_full"
        elif laid.seat in erred:
            verdict = "late_barred"
        elif counts_as_wrong(state, laid):
            verdict = "mistake"
            erred.add(laid.seat)
        else:
            verdict = "slot"
            free_slots -= 1
            cards_left[laid.seat] -= 1
            if ended_at is None and not cards_left[laid.seat]:
                ended_at = laid.ms
        judged.append(Judged(laid.seat, laid.card, laid.ms, verdict, laid.spotted_by))
    return tuple(judged)


def late_cards(state: State) -> dict[int, Verdict]:
    """Those that would go back at no cost if the throw closed now. There is no point in spotting them."""
    if not state.spotting or state.spots_late_cards:
        return {}
    return {one.card: one.verdict for one in judge(state) if one.verdict not in ("slot", "mistake")}


def spottable(state: State, seat: int) -> list[int]:
    if not (state.spotting and state.throw.races[seat].may_spot):
        return []
    late = late_cards(state)
    rivals = (laid for laid in state.throw.laid if laid.seat != seat)
    return [laid.card for laid in rivals if laid.spotted_by is None and laid.card not in late]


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
    """The page's figure is believed as far as lag can explain it, unless nobody could be cheated."""
    reported, device = _reported_time(state, action), action.move.device
    if device and device.is_only:
        reported = min(reported, state.options.window * 1000 + LAG_ALLOWANCE_MS)
    elif action.by is not Actor.BOT:
        measured = _measured_time(state, action)
        reported = min(max(reported, measured - LAG_ALLOWANCE_MS), measured)
    return max(reported, 0, *(laid.ms for laid in laid_by(state, action.seat)))


def laid_with(state: State, action: Action[Play]) -> tuple[Laid, ...]:
    """The cards on the table once this one has landed. Those of one device keep the order of their taps.

    A card is only ever slowed to that end, so a shared screen gains nothing on a rival elsewhere.
    """
    seat, card, device = action.seat, action.move.card, action.move.device
    ms = reaction_time(state, action)
    if device is None or device.is_only:
        return (*state.throw.laid, Laid(seat, card, ms))
    tapped = min(max(_reported_time(state, action), 0), state.options.window * 1000 + LAG_ALLOWANCE_MS)
    facing = [laid for laid in state.throw.laid if laid.seat in device.seats and laid.seat != seat]
    ms = max([ms, *(laid.ms + 1 for laid in facing if (laid.tapped or 0) < tapped)])
    slowed = {laid: replace(laid, ms=max(laid.ms, ms + 1)) for laid in facing if (laid.tapped or 0) > tapped}
    return (*(slowed.get(laid, laid) for laid in state.throw.laid), Laid(seat, card, ms, tapped=tapped))


def _measured_time(state: State, action: Action[Play]) -> int:
    return max(0, action.at - (state.throw.races[action.seat].started or 0))


def _reported_time(state: State, action: Action[Play]) -> int:
    reported = action.move.ms
    # Lenient JSON parsers let NaN and Infinity in. They are stored as null, so they must count as null.
    if reported is None or (isinstance(reported, float) and not isfinite(reported)):
        return _measured_time(state, action)
    return round(reported)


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

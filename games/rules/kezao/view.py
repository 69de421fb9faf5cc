"""What a seat may know of a Kezao match."""

from collections.abc import Iterable

from msgspec.structs import replace

from games.rules.game import Millis, Value
from games.rules.kezao import race
from games.rules.kezao.cards import DECK, Card
from games.rules.kezao.dice import Face, Rule
from games.rules.kezao.values import Options, Outcome, Phase, State, Verdict


class OnTable(Value, frozen=True):
    seat: int
    card: Card
    ms: int | None  # only one's own, until the throw closes
    spotted_by: int | None
    late: Verdict | None = None  # where rivals spot mistakes, why it holds no slot for now


class View(Value, frozen=True):
    seat: int | None
    options: Options
    live: bool
    round: int
    throw: int
    throws_in_round: int
    roller: int
    phase: Phase
    faces: tuple[Face, ...]
    rule: Rule | None
    call_ends: Millis | None
    race_ends: Millis | None
    hand: tuple[Card, ...]
    dealt: tuple[Card, ...]  # the hand as it was before this throw
    hand_sizes: tuple[int, ...]
    open_hands: tuple[tuple[Card, ...], ...] | None
    on_table: tuple[OnTable, ...]
    done: tuple[bool, ...]
    spottable: tuple[int, ...]
    pile: int
    set_aside: tuple[int, ...]
    points: tuple[int, ...]
    last_throw: Outcome | None
    spotting_ends: Millis | None = None  # once the throw waits only for mistakes to be spotted


def view_of(state: State, seat: int | None) -> View:
    throw, seats = state.throw, range(len(state.hands))
    # That there is a call says something about the dice, so a sealed one still looks like the roll.
    sees_call = throw.phase == "call" and (state.live or seat == throw.roller)
    # At a live table all races are one, which spectators watch too.
    racer = throw.roller if state.live else seat
    race_ends = None if racer is None else race.window_ends(state, racer)
    sees_rule = throw.phase == "race" and race_ends is not None
    hands = [
        race.hand_of(state, other) if state.live or other == seat else state.hands[other] for other in seats
    ]
    late = race.late_cards(state)
    return View(
        seat=seat,
        options=replace(state.options, spot_mistakes=state.spotting),
        live=state.live,
        round=state.round,
        throw=state.throws,
        throws_in_round=state.throws_in_round,
        roller=throw.roller,
        phase="roll" if throw.phase == "call" and not sees_call else throw.phase,
        faces=throw.faces if sees_call or sees_rule else (),
        rule=throw.rule if sees_rule else None,
        call_ends=throw.phase_ends if sees_call else None,
        race_ends=race_ends,
        hand=() if seat is None else _cards(hands[seat]),
        dealt=() if seat is None else _cards(state.hands[seat]),
        hand_sizes=tuple(len(hand) for hand in hands),
        open_hands=tuple(_cards(hand) for hand in hands) if state.options.open_hands else None,
        on_table=tuple(
            OnTable(
                laid.seat,
                DECK[laid.card],
                laid.ms if laid.seat == seat else None,
                laid.spotted_by,
                late.get(laid.card),
            )
            for laid in throw.laid
            if state.live or laid.seat == seat
        ),
        done=tuple(throw.phase == "race" and race.is_done(state, other) for other in seats),
        spottable=() if seat is None else tuple(race.spottable(state, seat)),
        pile=len(state.pile),
        set_aside=state.set_aside,
        points=state.points,
        last_throw=state.last_throw,
        spotting_ends=race.closes_at(state) if state.spotting and throw.phase == "race" else None,
    )


def open_view_of(state: State) -> View:
    """A spectator's, with every hand and every time in the open, and a sealed throw as if it were live."""
    throw = state.throw
    view = view_of(replace(state, live=True, options=replace(state.options, open_hands=True)), None)
    is_racing = throw.phase == "race"
    late = race.late_cards(state)
    return replace(
        view,
        options=replace(view.options, spot_mistakes=state.spotting),
        faces=throw.faces if is_racing else view.faces,
        rule=throw.rule if is_racing else None,
        on_table=tuple(
            OnTable(laid.seat, DECK[laid.card], laid.ms, laid.spotted_by, late.get(laid.card))
            for laid in throw.laid
        ),
        spotting_ends=view.spotting_ends if state.spotting else None,
        done=view_of(state, None).done,
    )


def _cards(ids: Iterable[int]) -> tuple[Card, ...]:
    return tuple(DECK[card] for card in ids)

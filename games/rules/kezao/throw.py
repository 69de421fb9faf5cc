"""A throw, from the roll to the close, live or sealed."""

from msgspec.structs import replace

from games.rules.chance import Chance
from games.rules.game import Action, Actor, Event, Millis, Step, require
from games.rules.kezao import race
from games.rules.kezao.cards import COLOURS
from games.rules.kezao.dice import Face, Rule, called_rule, needs_call, rule_of
from games.rules.kezao.rounds import close_throw, new_throw
from games.rules.kezao.values import (
    Accused,
    CallAsked,
    Done,
    Play,
    Played,
    Race,
    Roll,
    Rolled,
    RuleShown,
    State,
    ThrowVoided,
)
from games.rules.seats import with_item

CUE_MS = 1000


def call_ms(window: int) -> Millis:
    return 1000 * (window if window > 10 else 5)


def roll(state: State, action: Action[Roll], chance: Chance) -> Step[State]:
    seat, at = action.seat, action.at
    require(state.throw.phase == "roll" and seat == state.throw.roller, "not_your_roll")
    require(len(action.move.dice) == state.options.dice, "wrong_number_of_dice")
    faces = tuple(Face(die, chance.pick(COLOURS)) for die in sorted(action.move.dice))
    state = _change(state, faces=faces, stand_in_rolled=action.by is Actor.STAND_IN)
    if not state.live and not state.throw.stand_in_rolled:
        state = _change_race(state, seat, started=at)
    if not needs_call(faces):
        return _set_rule(state, rule_of(faces), at)
    if state.throw.stand_in_rolled:
        # It calls with its roll: asking the absent roller would show them sealed dice.
        return _set_rule(state, called_rule(faces, with_=True), at)
    state = _change(state, phase="call", phase_ends=at + call_ms(state.options.window))
    return Step(state, [CallAsked(seat, faces[0].colour, only_for=_secret_of(state, seat))])


def call(state: State, seat: int, with_: bool, at: Millis) -> Step[State]:
    require(state.throw.phase == "call" and seat == state.throw.roller, "nothing_to_call")
    return _set_rule(state, called_rule(state.throw.faces, with_), at)


def open_dice(state: State, seat: int, at: Millis) -> Step[State]:
    require(may_open(state, seat), "nothing_to_open")
    assert state.throw.rule
    return Step(_change_race(state, seat, started=at), [RuleShown(state.throw.rule, only_for=seat)])


def may_open(state: State, seat: int) -> bool:
    unopened = state.throw.races[seat].started is None
    return state.throw.phase == "race" and unopened and not race.is_done(state, seat)


def play(state: State, action: Action[Play], chance: Chance) -> Step[State]:
    seat, card = action.seat, action.move.card
    require(race.is_racing(state, seat), "not_racing")
    require(card in race.hand_of(state, seat), "card_not_in_hand")
    laid = race.laid_with(state, action)
    after = _change(state, laid=laid, last_card_at=max(action.at, state.throw.last_card_at or 0))
    after = _recall(state, after)
    return _go_on(state, after, action.at, chance).after(Played(seat, card, only_for=_secret_of(state, seat)))


def pass_(state: State, seat: int, at: Millis, by: Actor, chance: Chance) -> Step[State]:
    # The stand-in never races, so it gives up a sealed race without opening the dice.
    sits_out = by is Actor.STAND_IN and may_open(state, seat)
    require(race.is_racing(state, seat) or sits_out, "not_racing")
    return _go_on(state, _change_race(state, seat, stopped=True), at, chance)


def spot(state: State, seat: int, card: int, at: Millis, chance: Chance) -> Step[State]:
    require(state.spotting, "no_spotting")
    require(state.throw.races[seat].may_spot, "barred_from_spotting")
    require(card in race.spottable(state, seat), "nothing_to_spot")
    place, laid = next((place, laid) for place, laid in enumerate(state.throw.laid) if laid.card == card)
    rightly = not race.fits(state, card)
    if rightly:
        after = _change(state, laid=with_item(state.throw.laid, place, replace(laid, spotted_by=seat)))
        if race.late_cards(state).keys() - race.late_cards(after).keys():
            # A late card has taken the free slot, and rivals get the usual time to look at it.
            after = _recall(state, _change(after, last_card_at=max(at, state.throw.last_card_at or 0)))
    else:
        after = _change_race(state, seat, may_spot=False)
    return _go_on(state, after, at, chance).after(Accused(seat, laid.seat, card, rightly))


def wake_at(state: State) -> Millis | None:
    if state.throw.phase != "race":
        return state.throw.phase_ends
    times = [*race.cut_offs(state).values(), race.closes_at(state)]
    return min((time for time in times if time is not None), default=None)


def wake(state: State, at: Millis, chance: Chance) -> Step[State]:
    throw = state.throw
    if throw.phase == "call":
        return call(state, throw.roller, True, at)
    if throw.phase == "cue":
        assert throw.rule
        # The races start when the rule really shows, however late the timer rang.
        races = (Race(started=at),) * len(throw.races)
        return Step(_change(state, phase="race", phase_ends=None, races=races), [RuleShown(throw.rule)])
    after = state
    for seat, cut_off in race.cut_offs(state).items():
        if cut_off <= at:
            after = _change_race(after, seat, stopped=True)
    return _go_on(state, after, at, chance)


def void(state: State) -> Step[State] | None:
    """The roller rolls again, unless nobody was in the middle of anything."""
    throw = state.throw
    under_way = throw.phase in ("call", "cue") or (
        throw.phase == "race" and (state.live or race.cut_offs(state))
    )
    if not under_way:
        return None
    return Step(replace(state, throw=new_throw(state, throw.roller)), [ThrowVoided(throw.roller)])


def _set_rule(state: State, rule: Rule, at: Millis) -> Step[State]:
    roller = state.throw.roller
    events: list[Event] = [Rolled(roller)]
    if state.live:
        return Step(_change(state, rule=rule, phase="cue", phase_ends=at + CUE_MS), events)
    if state.throw.races[roller].started is not None:
        events.append(RuleShown(rule, only_for=roller))
    return Step(_change(state, rule=rule, phase="race", phase_ends=None), events)


def _recall(before: State, state: State) -> State:
    """Asks anew each seat that had nothing left to do, and now has a card to spot."""
    for seat in range(len(state.hands)):
        if race.spottable(state, seat) and not race.may_act(before, seat):
            state = _change_race(state, seat, recalls=before.throw.races[seat].recalls + 1)
    return state


def _go_on(before: State, state: State, at: Millis, chance: Chance) -> Step[State]:
    """After anything that happens in a race: says who is newly done, and closes the throw if it is time."""
    if state.live and race.is_decided(state) != (state.throw.decided_at is not None):
        state = _change(state, decided_at=at if race.is_decided(state) else None)
    seats = range(len(state.hands))
    done = [Done(seat) for seat in seats if race.is_done(state, seat) and not race.is_done(before, seat)]
    closes_at = race.closes_at(state)
    step = close_throw(state, chance) if closes_at is not None and closes_at <= at else Step(state)
    return step.after(*done)


def _secret_of(state: State, seat: int) -> int | None:
    return None if state.live else seat


def _change(state: State, **changes: object) -> State:
    return replace(state, throw=replace(state.throw, **changes))


def _change_race(state: State, seat: int, **changes: object) -> State:
    races = state.throw.races
    return _change(state, races=with_item(races, seat, replace(races[seat], **changes)))

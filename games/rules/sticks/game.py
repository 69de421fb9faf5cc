"""Sticks: the highest card takes blue sticks, the lowest red ones, and balance wins."""

from collections.abc import Mapping, Sequence
from typing import cast

from msgspec.structs import replace

from games.rules.chance import Chance
from games.rules.game import (
    NOT_YOUR_TURN,
    Action,
    FaceUp,
    Game,
    OptionValue,
    Prompt,
    Sharing,
    Step,
    Table,
    require,
)
from games.rules.seats import deal, with_item
from games.rules.sticks.scoring import total
from games.rules.sticks.values import (
    BLUE_ZERO,
    CARDS,
    HAND_SIZE,
    RED_ZERO,
    SCORE_CARDS,
    AnyEvent,
    Hidden,
    Laid,
    Play,
    Played,
    RoundEnded,
    RoundStarted,
    Stake,
    StakeTurnedUp,
    State,
    Trick,
    TrickTaken,
    View,
)


class Sticks(Game[State, Play, View]):
    key = "sticks"
    seats = range(3, 6)
    sharing = Sharing.PASSING
    lowest_wins = True
    state_type, move_type, event_type = State, Play, AnyEvent

    def options(self, seats: int, live: bool) -> Mapping[str, Sequence[OptionValue]]:
        return {"rounds": (seats, 1)}

    def start(self, table: Table, chance: Chance) -> Step[State]:
        empty = ((),) * table.seats
        state = State(
            rounds=cast(int, table.options["rounds"]),
            starter=table.starter,
            hands=empty,
            score_pile=(),
            score_cards=(),
            leader=table.starter,
            trick=(),
            tricks=(),
            last_trick=None,
            sticks=(0,) * table.seats,
            scores=empty,
        )
        return _start_round(state, chance)

    def apply(self, state: State, action: Action[Play], chance: Chance) -> Step[State]:
        seat, card = action.seat, action.move.card
        require(seat == _seat_to_play(state), NOT_YOUR_TURN)
        require(card in state.hands[seat], "card_not_in_hand")
        state = _lay(state, seat, card)
        step = _take_trick(state, chance) if len(state.trick) == len(state.hands) else Step(state)
        return step.after(Played(seat, card))

    def prompts(self, state: State) -> Sequence[Prompt]:
        if (seat := _seat_to_play(state)) is None:
            return ()
        trick = _rounds_played(state) * HAND_SIZE + len(state.tricks)
        return (Prompt(seat, turn=trick, decision=trick),)

    def view(self, state: State, seat: int | None) -> View:
        return View(
            seat=seat,
            turn=_seat_to_play(state),
            round=min(_rounds_played(state) + 1, state.rounds),
            rounds=state.rounds,
            hand=() if seat is None else state.hands[seat],
            hand_sizes=tuple(len(hand) for hand in state.hands),
            score_cards=state.score_cards,
            stake=stake_of(state.score_cards),
            trick=state.trick,
            tricks=state.tricks,
            last_trick=state.last_trick,
            sticks=state.sticks,
            scores=state.scores,
        )

    def face_up(self, state: State) -> FaceUp[View]:
        return FaceUp(self.view(state, None), Hidden(state.hands, state.score_pile))

    def legal_moves(self, view: View) -> Sequence[Play]:
        return [Play(card) for card in view.hand if view.seat == view.turn]

    def scores(self, state: State) -> Sequence[int]:
        return [total(scores) for scores in state.scores]

    def running_scores(self, state: State) -> Sequence[int]:
        return [total(scores) + abs(held) for scores, held in zip(state.scores, state.sticks, strict=True)]

    def midway(self, state: State, seat: int, move: Play) -> State | None:
        return _lay(state, seat, move.card) if len(state.trick) == len(state.hands) - 1 else None

    def is_over(self, state: State) -> bool:
        return _seat_to_play(state) is None


def stake_of(score_cards: Sequence[str]) -> Stake:
    number = int(score_cards[-1]) if score_cards else 0
    return Stake(
        blue=0 if BLUE_ZERO in score_cards else number,
        red=0 if RED_ZERO in score_cards else number,
    )


def _lay(state: State, seat: int, card: int) -> State:
    hand = tuple(held for held in state.hands[seat] if held != card)
    return replace(state, hands=with_item(state.hands, seat, hand), trick=(*state.trick, Laid(seat, card)))


def _rounds_played(state: State) -> int:
    return len(state.scores[0])


def _seat_to_play(state: State) -> int | None:
    if _rounds_played(state) == state.rounds:
        return None
    return (state.leader + len(state.trick)) % len(state.hands)


def _start_round(state: State, chance: Chance) -> Step[State]:
    seats, played = len(state.hands), _rounds_played(state)
    hands = tuple(tuple(sorted(hand)) for hand in deal(chance.shuffled(CARDS), seats, HAND_SIZE))
    leader = (state.starter + played) % seats
    state = replace(state, hands=hands, score_pile=chance.shuffled(SCORE_CARDS), leader=leader, tricks=())
    return _turn_up_stake(state).after(RoundStarted(played + 1, leader))


def _turn_up_stake(state: State) -> Step[State]:
    pile = state.score_pile
    count = 1 + next(place for place, card in enumerate(pile) if card not in (BLUE_ZERO, RED_ZERO))
    state = replace(state, score_cards=pile[:count], score_pile=pile[count:])
    return Step(state, [StakeTurnedUp(stake_of(state.score_cards))])


def _take_trick(state: State, chance: Chance) -> Step[State]:
    lowest, *_, highest = (laid.seat for laid in sorted(state.trick, key=lambda laid: laid.card))
    trick = Trick(state.score_cards, stake_of(state.score_cards), state.trick, highest, lowest)
    sticks = list(state.sticks)
    sticks[highest] += trick.stake.blue
    sticks[lowest] -= trick.stake.red
    state = replace(
        state,
        score_cards=(),
        leader=highest,
        trick=(),
        tricks=(*state.tricks, trick),
        last_trick=trick,
        sticks=tuple(sticks),
    )
    step = _end_round(state, chance) if len(state.tricks) == HAND_SIZE else _turn_up_stake(state)
    return step.after(TrickTaken(trick))


def _end_round(state: State, chance: Chance) -> Step[State]:
    held = tuple(abs(sticks) for sticks in state.sticks)
    scores = tuple((*earlier, score) for earlier, score in zip(state.scores, held, strict=True))
    struck = tuple(total(rounds[:-1]) + rounds[-1] - total(rounds) for rounds in scores)
    state = replace(state, scores=scores, sticks=(0,) * len(held))
    step = Step(state) if _seat_to_play(state) is None else _start_round(state, chance)
    return step.after(RoundEnded(_rounds_played(state), held, struck))

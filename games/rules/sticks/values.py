"""The state, moves, events and view of Sticks."""

from games.rules.game import BaseMove, Event, Value

CARDS = range(1, 51)
HAND_SIZE = 9
BLUE_ZERO, RED_ZERO = "blue0", "red0"
SCORE_CARDS = (*"123456789", BLUE_ZERO, RED_ZERO)


class Stake(Value, frozen=True):
    blue: int
    red: int


class Laid(Value, frozen=True):
    seat: int
    card: int


class Trick(Value, frozen=True):
    """A finished trick."""

    score_cards: tuple[str, ...]
    stake: Stake
    cards: tuple[Laid, ...]
    highest: int
    lowest: int


class State(Value, frozen=True):
    rounds: int
    starter: int
    hands: tuple[tuple[int, ...], ...]
    score_pile: tuple[str, ...]
    score_cards: tuple[str, ...]  # turned up for this trick: any zeros, then a number
    leader: int
    trick: tuple[Laid, ...]
    tricks: tuple[Trick, ...]  # of this round
    last_trick: Trick | None  # outlives its round, so that it can still be shown
    sticks: tuple[int, ...]  # blue counts plus and red minus, so pairs go back by themselves
    scores: tuple[tuple[int, ...], ...]


class Play(BaseMove, frozen=True, tag="play"):
    card: int


class RoundStarted(Event, frozen=True, tag="round_started"):
    number: int  # from 1
    leader: int


class StakeTurnedUp(Event, frozen=True, tag="stake_turned_up"):
    stake: Stake


class Played(Event, frozen=True, tag="played"):
    seat: int
    card: int


class TrickTaken(Event, frozen=True, tag="trick_taken"):
    trick: Trick


class RoundEnded(Event, frozen=True, tag="round_ended"):
    number: int
    scores: tuple[int, ...]
    struck: tuple[int, ...]  # the score that each seat strikes out, or 0


AnyEvent = RoundStarted | StakeTurnedUp | Played | TrickTaken | RoundEnded


class View(Value, frozen=True):
    seat: int | None
    turn: int | None  # the seat to play
    round: int  # from 1
    rounds: int
    hand: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    score_cards: tuple[str, ...]
    stake: Stake
    trick: tuple[Laid, ...]
    tricks: tuple[Trick, ...]
    last_trick: Trick | None
    sticks: tuple[int, ...]
    scores: tuple[tuple[int, ...], ...]


class Hidden(Value, frozen=True):
    hands: tuple[tuple[int, ...], ...]
    score_pile: tuple[str, ...]

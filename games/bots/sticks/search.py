"""Plays the rest of a round many times, each time with another deal that agrees with what was seen."""

from collections.abc import Iterator, Sequence
from math import inf
from random import Random

from games.rules.sticks.game import stake_of
from games.rules.sticks.values import BLUE_ZERO, CARDS, RED_ZERO, SCORE_CARDS, View

# How far up the pack each card is, from 0 to 1, and which way it pulls a balance, from -1 to 1.
_HEIGHT = [(card - 0.5) / len(CARDS) for card in range(CARDS.stop)]
PULL = [2 * height - 1 for height in _HEIGHT]
# The chance that a card stays the highest or the lowest, by how many seats are still to play.
_STAYS_HIGHEST = [[height**to_play for height in _HEIGHT] for to_play in range(5)]
_STAYS_LOWEST = [[(1 - height) ** to_play for height in _HEIGHT] for to_play in range(5)]
# The share of its pull that a card kept in hand will really have: its holder picks the trick.
PULL_SHARE = 0.85
# What a very high or low card is worth in sticks, for each other card in hand: it can settle a balance later.
EXTREME_WORTH = 0.4

Stakes = list[tuple[int, int]]


def unseen_cards(view: View) -> list[int]:
    played = [*view.trick, *(laid for trick in view.tricks for laid in trick.cards)]
    seen = {*view.hand, *(laid.card for laid in played)}
    return [card for card in CARDS if card not in seen]


def unseen_score_cards(view: View) -> list[str]:
    seen = {*view.score_cards, *(card for trick in view.tricks for card in trick.score_cards)}
    return [card for card in SCORE_CARDS if card not in seen]


def endings(
    view: View, cards: Sequence[int], deals: int, random: Random, careful_rivals: bool = False
) -> dict[int, list[list[int]]]:
    """For each card, everybody's sticks at the end of the round in each deal. All meet the same deals."""
    found: dict[int, list[list[int]]] = {card: [] for card in cards}
    for hands, stakes in _deals(view, deals, random):
        for card in cards:
            found[card].append(_play_out(view, card, [hand.copy() for hand in hands], stakes, careful_rivals))
    return found


def _deals(view: View, count: int, random: Random) -> Iterator[tuple[list[list[int]], Stakes]]:
    cards, score_cards = unseen_cards(view), unseen_score_cards(view)
    for _ in range(count):
        dealt = random.sample(cards, sum(view.hand_sizes) - len(view.hand))
        hands = [
            list(view.hand) if seat == view.seat else [dealt.pop() for _ in range(size)]
            for seat, size in enumerate(view.hand_sizes)
        ]
        random.shuffle(score_cards)
        stakes, turned_up = [view.stake], []
        for score_card in score_cards:
            turned_up.append(score_card)
            if score_card not in (BLUE_ZERO, RED_ZERO):
                stakes.append(stake_of(turned_up))
                turned_up = []
        yield hands, [(stake.blue, stake.red) for stake in stakes]


def _play_out(
    view: View, first_card: int, hands: list[list[int]], stakes: Stakes, careful_rivals: bool
) -> list[int]:
    """The bot minds the hand that it keeps, and so do careful rivals. Others mind only the trick at hand."""
    me, seats, sticks = view.seat, len(hands), list(view.sticks)
    assert me is not None
    hands[me].remove(first_card)
    laid = [*((laid.card, laid.seat) for laid in view.trick), (first_card, me)]
    (low, lowest), (high, highest) = min(laid), max(laid)
    seat, waiting = me, seats - len(laid)
    at_stake_later = sum(map(max, stakes))
    for blue, red in stakes:
        at_stake_later -= blue or red
        for to_play in reversed(range(waiting)):
            seat = (seat + 1) % seats
            hand, held = hands[seat], sticks[seat]
            if len(hand) == 1:
                card = hand[0]
            elif careful_rivals or seat == me:
                card = _far_sighted(hand, held, blue, red, low, high, to_play, at_stake_later)
            else:
                card = _short_sighted(hand, held, blue, red, low, high, to_play)
            hand.remove(card)
            if card > high:
                high, highest = card, seat
            if card < low:
                low, lowest = card, seat
        sticks[highest] += blue
        sticks[lowest] -= red
        seat, waiting, low, high = highest - 1, seats, CARDS.stop, 0
    return sticks


def _short_sighted(hand: list[int], held: int, blue: int, red: int, low: int, high: int, to_play: int) -> int:
    if_highest, if_lowest = abs(held + blue) - abs(held), abs(held - red) - abs(held)
    stays_highest, stays_lowest = _STAYS_HIGHEST[to_play], _STAYS_LOWEST[to_play]
    best, least = 0, inf
    for card in hand:
        cost = if_highest * stays_highest[card] if card > high else 0.0
        if card < low:
            cost += if_lowest * stays_lowest[card]
        if cost < least:
            best, least = card, cost
    return best


def _far_sighted(
    hand: list[int], held: int, blue: int, red: int, low: int, high: int, to_play: int, at_stake_later: int
) -> int:
    stays_highest, stays_lowest = _STAYS_HIGHEST[to_play], _STAYS_LOWEST[to_play]
    kept = len(hand) - 1
    reach, extreme_worth = PULL_SHARE * at_stake_later / kept, EXTREME_WORTH * kept
    bound_for = held + reach * sum(map(PULL.__getitem__, hand))
    best, least = 0, inf
    for card in hand:
        pull = PULL[card]
        balance = bound_for - reach * pull
        off = abs(balance)
        cost = off + extreme_worth * pull * pull
        if card > high:
            cost += stays_highest[card] * (abs(balance + blue) - off)
        if card < low:
            cost += stays_lowest[card] * (abs(balance - red) - off)
        if cost < least:
            best, least = card, cost
    return best

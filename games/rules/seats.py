"""Seats are numbered from 0, clockwise."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def left_of(seat: int, seats: int) -> int:
    return (seat + 1) % seats


def clockwise_from(seat: int, seats: int) -> list[int]:
    return [(seat + offset) % seats for offset in range(seats)]


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def deal(deck: Sequence[T], seats: int, size: int) -> tuple[tuple[T, ...], ...]:
    return tuple(tuple(deck[seat * size : (seat + 1) * size]) for seat in range(seats))


def ranks(scores: Sequence[int], *, lowest_wins: bool, forfeits: Sequence[int] = ()) -> list[int]:
    """Equal scores share a rank (1, 1, 3). Forfeited seats come last, the latest forfeit first."""
    sign = 1 if lowest_wins else -1
    standings = [
        (1, -forfeits.index(seat)) if seat in forfeits else (0, sign * score)
        for seat, score in enumerate(scores)
    ]
    return [1 + sum(other < standing for other in standings) for standing in standings]

"""Where an exact method would be too slow: swap players, and keep the best round seen."""

from collections import deque
from collections.abc import Container, Sequence
from itertools import islice

from games.pairing.costs import REPEAT, Costs
from games.pairing.history import Round
from games.rules.chance import Chance

# The search counts its looks for a swap instead of timing them, so every machine stops at the same round.
LOOKS_FOR_EACH_PLAYER = 40
MOST_LOOKS = 2500


def search(players: Sequence[int], sizes: Sequence[int], costs: Costs, chance: Chance) -> Round:
    byes = sorted(players, key=costs.bye.__getitem__)[: len(players) - sum(sizes)]
    queue = (player for player in players if player not in byes)
    best = Round(tuple(tuple(islice(queue, size)) for size in sizes), tuple(byes))
    if len(sizes) == 1 and not byes:
        return best

    room, least = Room(best, costs), costs.of(best)
    room.settle()
    # Those who have just moved stay put, or the next swap would undo the last.
    moved: deque[int] = deque(maxlen=min(4, len(players) - max(sizes) - 1))
    while True:
        if not (unhappy := room.unhappy()):
            room.settle()
        if room.cost < least:
            best, least = room.round(), room.cost
        if room.looks > min(LOOKS_FOR_EACH_PLAYER * len(players), MOST_LOOKS):
            break
        player = chance.pick(unhappy or players)
        change, other = room.best_swap(player, moved)
        room.swap(player, other, change)
        moved.extend((player, other))

    room = Room(best, costs)
    room.settle()
    return room.round()


class Room:
    """A round that is being rearranged. Its places are the tables, and then a bench for the byes."""

    def __init__(self, round_: Round, costs: Costs) -> None:
        self.meeting = costs.meeting
        self.cost = costs.of(round_)
        self.looks = 0
        self.bench = len(round_.tables)
        self.place = {p: place for place, group in enumerate((*round_.tables, round_.byes)) for p in group}
        # What each player would cost at each place, beside those who are there now.
        self.price = {
            player: [*(sum(meeting[p] for p in table) for table in round_.tables), costs.bye[player]]
            for player, meeting in self.meeting.items()
        }

    def round(self) -> Round:
        *tables, byes = (
            tuple(p for p, at in self.place.items() if at == place) for place in range(self.bench + 1)
        )
        return Round(tuple(tables), byes)

    def unhappy(self) -> list[int]:
        """Those who sit with a former rival, or with somebody whom they should be kept from."""
        return [p for p, at in self.place.items() if at != self.bench and self.price[p][at] >= REPEAT]

    def best_swap(self, player: int, barred: Container[int] = ()) -> tuple[int, int]:
        """The change in cost, and with whom."""
        self.looks += 1
        here, price, meeting = self.place[player], self.price[player], self.meeting[player]
        change, other = min(
            (
                price[there]
                + self.price[other][here]
                - self.price[other][there]
                # Each price at a table counts the player who is about to leave it.
                - meeting[other] * (1 if self.bench in (here, there) else 2),
                other,
            )
            for other, there in self.place.items()
            if there != here and other not in barred
        )
        return change - price[here], other

    def swap(self, one: int, other: int, change: int) -> None:
        for leaves, comes in (one, other), (other, one):
            if (place := self.place[leaves]) != self.bench:
                for player, price in self.price.items():
                    price[place] += self.meeting[comes][player] - self.meeting[leaves][player]
        self.place[one], self.place[other] = self.place[other], self.place[one]
        self.cost += change

    def settle(self) -> None:
        """Swap until no single swap helps."""
        before = None
        while self.cost != before:
            before = self.cost
            for player in self.place:
                change, other = self.best_swap(player)
                if change < 0:
                    self.swap(player, other, change)

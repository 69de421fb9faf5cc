"""Kezao positions. Unless an example says otherwise the dice say "with red", and seat 0 rolls."""

from games.rules.chance import Chance
from games.rules.game import Actor
from games.rules.kezao import Kezao
from games.rules.kezao.cards import DECK
from games.rules.kezao.values import Open, Pass, Play, Roll
from tests.rules.playthrough import Playthrough, table_for

GAME = Kezao()
RED = [card.id for card in DECK if "red" in card.colours]
NOT_RED = [card.id for card in DECK if card.colours and "red" not in card.colours]


class LoadedDice(Chance):
    def pick(self, items):
        return "red"


class Example(Playthrough):
    """A hand is drawn as text: "+" is a card that fits, and "-" one that does not."""

    def __init__(self, *hands, **options):
        super().__init__(GAME, table_for(GAME, len(hands), **options))
        decks = {"+": iter(RED), "-": iter(NOT_RED)}
        dealt = tuple(tuple(next(decks[sign]) for sign in hand) for hand in hands)
        self.arrange(hands=dealt, pile=tuple(card.id for card in DECK if card.id not in sum(dealt, ())))
        self.started = 0

    def chance(self):
        return LoadedDice(self.seed, len(self.steps))

    def roll(self, dice=("with", "with"), **how):
        return self.move(self.state.throw.roller, Roll(dice), **how)

    def race(self):
        """Rolls, and starts everybody's race at the same moment."""
        self.roll()
        if self.table.live:
            self.wake()
        for seat in range(self.table.seats):
            if self.legal_moves(seat) == [Open()]:
                self.move(seat, Open())
        self.started = self.now
        return self

    def card(self, seat, sign):
        return next(card.id for card in self.view(seat).hand if (card.id in RED) == (sign == "+"))

    def play(self, seat, sign, after, *, reported=None, by=Actor.PLAYER):
        """The card reaches the server `after` so many milliseconds of the race."""
        card = self.card(seat, sign)
        self.move(seat, Play(card, reported), at=self.started + after, by=by)
        return card

    def close(self):
        """Everybody who is still racing passes."""
        throw = self.state.throws
        for prompt in self.prompts:
            if not prompt.optional:
                self.move(prompt.seat, Pass())
        while self.state.throws == throw:
            self.wake()
        return self.view(None).last_throw

    @property
    def verdicts(self):
        return [(card.seat, card.verdict) for card in self.view(None).last_throw.cards]

    @property
    def hand_sizes(self):
        return self.view(None).hand_sizes

    def is_open_until(self, after):
        """Whether the throw closes exactly so many milliseconds into the race."""
        throw = self.state.throws
        self.wait_until(self.started + after - 1)
        still_open = self.state.throws == throw
        self.wait_until(self.started + after)
        return still_open and self.state.throws == throw + 1

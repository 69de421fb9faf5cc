"""A hint is the move that the hardest bot would make, from the seat's own view."""

import msgspec

from games.bots import bots_of, hardest_level
from games.bots.choice import Search
from games.engine import bot_moves, hints
from games.engine.commands.playing import seat_asked
from games.engine.referee import Referee
from games.engine.values.effects import SearchForHint
from games.engine.values.progress import Hint
from games.engine.values.refused import require
from games.rules.game import BaseMove, Value


class AskForHint(Value, frozen=True):
    """A decision has one hint. Asking again keeps it, or starts its search anew if that was lost."""

    user: int
    version: int

    def __call__(self, referee: Referee) -> None:
        match, rules = referee.match, referee.rules
        seat = seat_asked(referee, self.user, self.version)
        require(hints.table_has_hints(match.seats, match.rated, match.progress.tournament), "no_hints")
        view = rules.view(referee.state, seat)
        decision = hints.decision_to_hint(match.game, rules.prompts(referee.state), seat, view)
        require(decision is not None, "no_hint_now")
        assert decision is not None
        given = hints.hint_for(referee.progress.standings[seat], decision)
        if given and given.move:
            return
        moves, bot = rules.legal_moves(view), bots_of(match.game).LEVELS[hardest_level(match.game)]
        if len(moves) == 1:
            # It is not counted, since it helps with no choice.
            _show(referee, seat, decision, moves[0])
        elif isinstance(bot, Search):
            _show(referee, seat, decision, None)
            referee.effects.append(SearchForHint(seat))
        else:
            choice = bot_moves.choose(referee, seat, bot)
            require(choice, "no_hint_now")
            assert choice
            _give(referee, seat, decision, choice.move)


class HandInHint(Value, frozen=True):
    """Gives a player the move that a search found, unless they have one or have played meanwhile."""

    seat: int
    decision: int
    move: BaseMove

    def __call__(self, referee: Referee) -> None:
        prompt = referee.prompts().get(self.seat) if referee.match.ended_at is None else None
        is_sought = referee.progress.standings[self.seat].hint == Hint(self.decision)
        if is_sought and prompt and prompt.decision == self.decision:
            _give(referee, self.seat, self.decision, self.move)


def _give(referee: Referee, seat: int, decision: int, move: BaseMove) -> None:
    referee.progress.standings[seat].hints += 1
    _show(referee, seat, decision, move)


def _show(referee: Referee, seat: int, decision: int, move: BaseMove | None) -> None:
    standing = referee.progress.standings[seat]
    standing.hint = Hint(decision, msgspec.to_builtins(move))
    standing.private_steps += 1

"""What follows from any step: the end, a pause, or the next decisions with their clocks."""

from games.engine import absence, bot_moves, clocks, consent, endings, holidays
from games.engine.referee import Referee
from games.engine.values.match import UNDER_WAY
from games.engine.values.progress import Presence
from games.rules.game import Actor


def settle(referee: Referee) -> None:
    if referee.match.status not in UNDER_WAY:
        return
    if not endings.is_decided(referee):
        consent.grant_if_agreed(referee)
        holidays.follow(referee)
        if referee.progress.pause_is_ordered and referee.rules.is_at_rest(referee.state):
            referee.progress.pause_is_ordered = False
            _ask(referee)
            absence.pause(referee, "moderator")
        _play_forced_moves(referee)
    if endings.is_decided(referee):
        endings.finish(referee)
    elif referee.is_playing:
        _ask(referee)
        if not referee.people(Presence.PRESENT) and referee.rules.is_at_rest(referee.state):
            absence.pause(referee, "absence")


def _play_forced_moves(referee: Referee) -> None:
    """By correspondence, nobody is called for a move that is no choice. Opening a race is always a choice."""
    rules = referee.rules
    if referee.is_live or rules.simultaneous or not referee.is_playing:
        return
    while (seat := next(iter(referee.prompts()), None)) in referee.people(Presence.PRESENT):
        assert seat is not None
        moves = rules.legal_moves(rules.view(referee.state, seat))
        if len(moves) != 1:
            return
        referee.play(seat, moves[0], Actor.SITE, referee.at)


def _ask(referee: Referee) -> None:
    """Starts the clock of each person who is to play, and has the bots and the stand-in choose."""
    prompts, present = referee.prompts(), referee.people(Presence.PRESENT)
    for seat, standing in enumerate(referee.progress.standings):
        prompt = prompts.get(seat)
        if prompt and prompt.decision != standing.decision:
            standing.decision = prompt.decision
            standing.asked_at_version = referee.progress.version_for(seat)
        clocked_turn = prompt.turn if prompt and prompt.on_clock and seat in present else None
        clocks.follow_turn(standing, clocked_turn, referee.clock, referee.at)
        if prompt is None or seat in present:
            standing.plan = None
        elif standing.plan is None or standing.plan.decision != prompt.decision:
            bot_moves.plan(referee, prompt, since=referee.at)
        if prompt and clocked_turn not in (None, standing.noticed_turn) and not prompt.may_finish:
            standing.noticed_turn, deadline = prompt.turn, standing.running_deadline
            time_left = None if deadline is None else deadline - referee.at
            referee.notify(referee.seats[seat], "turn", turn=prompt.turn, time_left=time_left)

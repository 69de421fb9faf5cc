"""What follows from any step: the end, a pause, or the next decisions with their clocks."""

from games.models.progress import Presence
from games.play import absence, clocks, endings, thinking
from games.play.referee import Referee


def settle(referee: Referee) -> None:
    if not referee.is_playing:
        return
    if endings.is_decided(referee):
        endings.finish(referee)
        return
    _ask(referee)
    if not referee.people(Presence.PRESENT) and referee.rules.is_at_rest(referee.state):
        absence.pause(referee)


def _ask(referee: Referee) -> None:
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
            thinking.plan(referee, prompt, since=referee.at)

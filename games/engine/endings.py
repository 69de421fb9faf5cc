"""The three ways in which a match ends: finished, abandoned and cancelled."""

from games.engine import absence
from games.engine.referee import Referee
from games.engine.values.effects import MatchEnded
from games.engine.values.events import Ended
from games.engine.values.match import Status
from games.engine.values.progress import Presence
from games.rules.game import Actor
from games.rules.seats import ranks


def is_decided(referee: Referee) -> bool:
    seats_left = referee.match.size - len(referee.progress.forfeits)
    humans_left = referee.people(Presence.PRESENT, Presence.AWAY)
    if referee.progress.tournament and referee.rules.is_at_rest(referee.state):
        # Any other table would pause until somebody came back, but a round cannot wait.
        humans_left = referee.people(Presence.PRESENT)
    return referee.rules.is_over(referee.state) or seats_left <= 1 or not humans_left


def finish(referee: Referee) -> None:
    rules = referee.rules
    scored = rules.scores(referee.state)
    scores = scored if rules.is_over(referee.state) else rules.running_scores(referee.state)
    if referee.match.rated or referee.progress.tournament:
        # The latest to forfeit ranks first, so the best score goes last.
        for away in sorted(referee.people(Presence.AWAY), key=scores.__getitem__, reverse=rules.lowest_wins):
            absence.forfeit(referee, away, "away", Actor.TIMER)
    places = ranks(scores, lowest_wins=rules.lowest_wins, forfeits=referee.progress.forfeits)
    for seat, score, rank in zip(referee.seats, scores, places, strict=True):
        seat.score, seat.rank = score, rank
    end(referee, Status.FINISHED, running_scores=list(scores) != list(scored))


def end(referee: Referee, status: Status, by: Actor = Actor.TIMER, running_scores: bool = False) -> None:
    referee.match.status, referee.match.ended_at = status, referee.now
    referee.progress.proposal = referee.progress.roll_call = None
    referee.progress.declined = []
    if referee.state is None:
        referee.mark_changed()
    else:
        referee.announce(Ended(status.value, running_scores), by=by)
    referee.effects.append(MatchEnded(status, by))

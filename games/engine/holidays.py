"""A holiday stops a player's own clock in a match by correspondence. The rivals' clocks go on."""

from collections.abc import Sequence

from games.engine import clocks
from games.engine.referee import Referee
from games.engine.values.match import Occupant
from games.engine.values.progress import Progress


def return_dates(seats: Sequence[Occupant], progress: Progress, is_live: bool) -> dict[int, str]:
    """Gives them by seat, for the holidays that count in this match. A companion's is their screen's."""
    if is_live or progress.no_holidays:
        return {}
    dates = {seat.user: seat.holiday_until for seat in seats if seat.holiday_until}
    playing = (seat for seat in seats if seat.position not in progress.forfeits)
    return {seat.position: dates[seat.screen] for seat in playing if seat.screen in dates}


def follow(referee: Referee) -> None:
    on_holiday = return_dates(referee.seats, referee.progress, referee.is_live)
    for seat, standing in enumerate(referee.progress.standings):
        if (seat in on_holiday) == (standing.stopped_at is not None):
            continue
        (clocks.hold if seat in on_holiday else clocks.release)(standing, referee.at)
        referee.mark_changed()
        if referee.is_playing and (deadline := standing.running_deadline) is not None:
            time_left = deadline - referee.at
            referee.notify(referee.seats[seat], "warning", turn=standing.clocked_turn, time_left=time_left)

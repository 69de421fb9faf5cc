"""A tournament's terms, and where it stands, in words."""

from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.isolation import isolated
from games.display import display_of, timeouts, words
from games.display.durations import duration
from games.engine.clocks import USUAL_TURN_SECONDS
from games.engine.values import match as engine
from games.engine.values.progress import MoveClock
from games.models import Pace, Tournament
from games.rules.registry import GAMES
from games.tournaments.opening import clock_of, terms_of_table
from games.tournaments.results import Results


def terms_of(tournament: Tournament) -> list[str]:
    if tournament.is_lesson:
        return []
    clock, length, rounds = clock_of(tournament), tournament.round_length, tournament.planned_rounds
    about_holidays = _("Holidays stop the clock") if tournament.holidays else _("Clocks run through holidays")
    terms = [
        words.listed(str(display_of(game).name) for game in dict.fromkeys(tournament.games)),
        str(tournament.get_format_display()),
        ngettext("%(count)d round", "%(count)d rounds", rounds) % {"count": rounds},
        _("Tables of %(count)d") % {"count": tournament.table_size},
        str(Pace(tournament.pace).label),
        words.clock_name(clock) if clock else "",
        _("%(time)s for a round") % {"time": duration(int(length.total_seconds()))} if length else "",
        _("Rated matches") if tournament.rated else "",
        "" if tournament.is_live else about_holidays,
        "" if tournament.aids else _("No aids"),
    ]
    return [*filter(None, terms)] + [
        words.option(display_of(game), name, value)
        for game, options in tournament.options.items()
        for name, value in options.items()
    ]


def on_timeout(tournament: Tournament) -> str:
    """Each game has the clock that its tables will get, and a sentence is said once."""
    if tournament.is_lesson or tournament.is_over:
        return ""
    usual = MoveClock(USUAL_TURN_SECONDS[engine.Pace(tournament.pace)])
    clocks = {
        terms_of_table(tournament, game, GAMES[game].seats[0]).clock or usual for game in tournament.games
    }
    only_races = all(GAMES[game].simultaneous for game in tournament.games)
    return " ".join(sorted(timeouts.in_full(clock, only_races, True) for clock in clocks))


def headline(results: Results) -> str:
    tournament = results.tournament
    if tournament.status == Tournament.Status.CANCELLED:
        return _("This tournament was cancelled.")
    if tournament.is_over:
        return winners(results)
    if not results.rounds:
        return _("Check-in is open.") if tournament.asks_check_in else _("Waiting for players.")
    round = results.rounds[-1].round
    numbers = {"number": round.number, "rounds": tournament.planned_rounds}
    if tournament.is_lesson:
        return _("Round %(number)d.") % numbers
    if round.paused_at:
        return _("Round %(number)d of %(rounds)d. The organiser has called a pause.") % numbers
    if not round.ended_at:
        return _("Round %(number)d of %(rounds)d is being played.") % numbers
    if results.draft or not tournament.starts_rounds:
        return _("Round %(number)d of %(rounds)d is over. The organiser starts the next.") % numbers
    return _("Round %(number)d of %(rounds)d is over. The next starts in a moment.") % numbers


def end_date(moment: datetime) -> str:
    sentence = _("The round ends on %(date)s. Unfinished matches are then ranked as they stand.")
    return sentence % {"date": words.local_time(moment)}


def winners(results: Results) -> str:
    names = [isolated(standing.entry) for standing in results.standings if standing.rank == 1]
    if len(names) == 1:
        return _("%(name)s wins the tournament.") % {"name": names[0]}
    if 1 < len(names) < len(results.standings):
        return _("%(names)s share the win.") % {"names": words.listed(names)}
    return _("This tournament is over.")

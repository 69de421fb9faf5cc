"""What a new tournament is to be, and what each of its tables is then."""

from datetime import timedelta
from typing import Any

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits
from accounts.acting import acting
from accounts.models import User
from accounts.refusals import Forbidden, Invalid
from games.engine.options import fitted
from games.engine.values.progress import BankClock, Clock
from games.models import Pace, Tournament
from games.rules.game import AnyGame
from games.rules.registry import GAMES
from games.tables.opening import DOUBLE_CLICK
from games.tables.terms import Terms, checked_clock, checked_options, checked_rules

LONGEST_NAME = 60
MOST_ROUNDS = 30
TABLE_SIZES = range(2, 6)
SHORTEST_ROUND, LONGEST_ROUND = timedelta(seconds=2), timedelta(days=180)
USUAL_SEASON_ROUND = timedelta(days=28)


def open_tournament(organiser: User, tournament: Tournament) -> Tournament:
    """Checks and saves a tournament that has only its terms so far."""
    if organiser.is_guest:
        raise Forbidden("guest", _("You need an account to hold a tournament."))
    if not tournament.is_live and tournament.round_length is None:
        tournament.round_length = USUAL_SEASON_ROUND
    check(tournament)
    with acting(organiser.pk):
        theirs = Tournament.objects.filter(organiser=organiser).exclude(format=Tournament.Format.LESSON)
        limits.UNFINISHED_TOURNAMENTS.check(theirs.not_over().count())
        limits.NEW_TOURNAMENTS.spend(organiser.pk)
        tournament.organiser = organiser
        tournament.save(force_insert=True)
    return tournament


def open_tournament_once(organiser: User, tournament: Tournament) -> Tournament:
    """The second half of a double click gives the tournament of the first."""
    now = timezone.now()
    lately = Tournament.objects.filter(created_at__range=(now - DOUBLE_CLICK, now + DOUBLE_CLICK))
    with acting(organiser.pk):
        opened = lately.filter(organiser=organiser, name=_tidied(tournament.name)).first()
        return opened or open_tournament(organiser, tournament)


def check(tournament: Tournament) -> None:
    """It also tidies the name."""
    tournament.name = _tidied(tournament.name)
    if not 0 < len(tournament.name) <= LONGEST_NAME:
        raise Invalid(
            "wrong_name", _("A name has 1 to %(most)d characters.") % {"most": LONGEST_NAME}, "name"
        )
    if not 1 <= tournament.planned_rounds <= MOST_ROUNDS:
        message = _("A tournament has 1 to %(most)d rounds.") % {"most": MOST_ROUNDS}
        raise Invalid("wrong_rounds", message, "rounds")
    if tournament.table_size not in TABLE_SIZES:
        raise Invalid("wrong_seats", _("A table seats 2 to 5 players."), "table_size")
    if tournament.round_length is not None and not SHORTEST_ROUND <= tournament.round_length <= LONGEST_ROUND:
        raise Invalid("wrong_round_length", _("A round may last from 2 seconds to 180 days."))
    if not 1 <= len(tournament.games) <= MOST_ROUNDS:
        raise Invalid("no_games", _("Choose 1 to %(most)d games.") % {"most": MOST_ROUNDS}, "games")
    if tournament.options.keys() - set(tournament.games):
        raise Invalid("unknown_option", _("There are options for a game that is not in the tournament."))
    every_rules = [_checked_game(tournament, game) for game in tournament.games]
    # A bank suits the tournament if any of its games can have one.
    least_strict = min(every_rules, key=lambda rules: rules.simultaneous)
    checked_clock(least_strict, Terms(least_strict.key, tournament.table_size, clock=clock_of(tournament)))


def _checked_game(tournament: Tournament, game: str) -> AnyGame:
    seats = GAMES[game].seats if game in GAMES else TABLE_SIZES
    size = min(max(tournament.table_size, seats[0]), seats[-1])
    terms = Terms(game, size, options=tournament.options.get(game, {}), pace=Pace(tournament.pace))
    rules = checked_rules(terms)
    if terms.options.keys() & rules.handicaps.keys():
        raise Invalid("wrong_option", _("A tournament has no handicap."))
    checked_options(rules, terms)
    return rules


def _tidied(name: str) -> str:
    return " ".join("".join(sign if sign.isprintable() else " " for sign in name).split())


def clock_of(tournament: Tournament) -> Clock | None:
    clock: Any = tournament.clock and msgspec.convert(tournament.clock, Clock)
    return clock or None


def game_of_round(tournament: Tournament, number: int) -> str:
    game: str = tournament.games[(number - 1) % len(tournament.games)]
    return game


def terms_of_table(tournament: Tournament, game: str, size: int) -> Terms:
    """What does not suit this game or this size of table gives way to the usual choice."""
    rules, clock = GAMES[game], clock_of(tournament)
    return Terms(
        game,
        size,
        options=fitted(rules, tournament.options.get(game, {}), size, tournament.is_live),
        pace=Pace(tournament.pace),
        clock=None if rules.simultaneous and isinstance(clock, BankClock) else clock,
        starter=0,
        aids=tournament.aids,
        rated=tournament.rated,
    )

"""How somebody is getting on in each game, rated or not. A long history takes no more queries."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Max, Min, Q, QuerySet
from django.utils.translation import ngettext

from accounts.models import User
from games.display import display_of, words
from games.models import Seat
from games.ratings.audience import results_for
from games.ratings.reaction_times import ReactionTimes, reaction_times
from games.rules.game import AnyGame
from games.rules.registry import GAMES

SCORES_SHOWN = 3


@dataclass(frozen=True)
class AgainstBots:
    """The matches that had a bot of this level. A shared first place is a win."""

    level: str
    name: str
    played: int
    won: int


@dataclass(frozen=True)
class BestScore:
    score: int
    terms: str  # the players and the options, without which scores cannot be compared


@dataclass(frozen=True)
class GameProgress:
    rules: AnyGame
    played: int
    won: int
    levels: Sequence[AgainstBots]  # the easiest first
    best_scores: Sequence[BestScore]
    times: ReactionTimes | None
    puzzles_solved: int

    @property
    def next_level(self) -> AgainstBots:
        """The one above the hardest that they have beaten, if there is one."""
        beaten = max((place for place, level in enumerate(self.levels) if level.won), default=-1)
        return self.levels[min(beaten + 1, len(self.levels) - 1)]


def progress_of(viewer: User, person: User) -> list[GameProgress]:
    """It counts only the matches that the viewer may see."""
    seats = results_for(viewer, person).order_by().annotate(game=F("match__game"))
    counts = {"played": Count("pk", distinct=True), "won": Count("pk", distinct=True, filter=Q(rank=1))}
    totals = {game: (played, won) for game, played, won in seats.values_list("game").annotate(**counts)}
    met = seats.annotate(level=F("match__seats__bot")).values_list("game", "level").annotate(**counts)
    against = {(game, level): (played, won) for game, level, played, won in met}
    best, solved = _best_scores(seats), person.puzzle_tries.all().solved_by_game()
    return [
        GameProgress(
            rules,
            *totals.get(game, (0, 0)),
            levels=[
                AgainstBots(level, name, *against.get((game, level), (0, 0)))
                for level, name in words.levels_of(game)
            ],
            best_scores=best.get(game, ()),
            times=reaction_times(seats, game),
            puzzles_solved=solved.get(game, 0),
        )
        for game, rules in GAMES.items()
    ]


def _best_scores(seats: QuerySet[Seat]) -> dict[str, list[BestScore]]:
    """For the kinds of table that they played most."""
    # A match that was cut short could give a score, such as 0 in Sticks, that nobody had to earn.
    played_out = seats.filter(match__progress__forfeits__0__isnull=True).exclude(
        match__progress__has_key="tournament", match__progress__recent__icontains="table.round_ended"
    )
    kinds = played_out.filter(match__game__in=list(GAMES)).values_list(
        "match__game", "match__size", "match__options"
    )
    played: dict[str, Counter[str]] = defaultdict(Counter)
    scores: dict[tuple[str, str], list[int]] = defaultdict(list)
    for game, size, options, count, *extremes in kinds.annotate(Count("pk"), Min("score"), Max("score")):
        terms = _terms(GAMES[game], size, options)
        played[game][terms] += count
        scores[game, terms] += extremes
    return {
        game: [
            BestScore((min if GAMES[game].lowest_wins else max)(scores[game, terms]), terms)
            for terms in sorted(counts, key=lambda terms: (-counts[terms], terms))[:SCORES_SHOWN]
        ]
        for game, counts in played.items()
    }


def _terms(rules: AnyGame, size: int, options: Mapping[str, Any]) -> str:
    unusual = [
        words.option(display_of(rules.key), name, options[name])
        for name, values in rules.options(size, True).items()
        if options.get(name) in values[1:]
    ]
    return " · ".join([ngettext("%(count)d player", "%(count)d players", size) % {"count": size}, *unusual])

"""What a notice says of a tournament's round, or of its result."""

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.isolation import isolated
from games.display import display_of, words
from games.models import Notice
from games.models.sight import sight_for
from games.notices.letters import Section
from games.notices.pending import is_called
from games.play import reading
from games.tournaments import wording
from games.tournaments.results import Results, results_of


def section_for(notice: Notice) -> Section | None:
    assert notice.tournament
    results = results_of(notice.tournament)
    sentences = _result(results, notice) if notice.kind == Notice.Kind.RESULT else _round(results, notice)
    url = settings.SITE_URL + notice.tournament.get_absolute_url()
    table = results.rounds[-1].table_of(notice.user_id) if sentences and notice.is_call else None
    if table and table.match_id:
        snapshot = reading.read(table.match_id)
        if not is_called(snapshot, sight := sight_for(snapshot, notice.user_id)):
            return None
        url = sight.url
    return (
        Section(isolated(notice.tournament), sentences, url, _("Go to the tournament")) if sentences else None
    )


def _round(results: Results, notice: Notice) -> list[str]:
    latest = results.rounds[-1]
    if latest.round.number != notice.turn or latest.round.ended_at:
        return []
    begun = _("Round %(number)d of %(rounds)d has begun, with %(game)s.") % {
        "number": latest.round.number,
        "rounds": results.tournament.planned_rounds,
        "game": display_of(latest.round.game).name,
    }
    if table := latest.table_of(notice.user_id):
        rivals = (str(one.entry) for one in table.players if one.entry.user_id != notice.user_id)
        yours = _("You play against %(names)s.") % {"names": words.listed(rivals)}
    else:
        yours = _("You have no table in this round, and score 1 point.")
    return [begun, yours, *([wording.end_date(latest.round.ends_at)] if latest.round.ends_at else [])]


def _result(results: Results, notice: Notice) -> list[str]:
    yours = (standing for standing in results.standings if standing.entry.user_id == notice.user_id)
    place = _("Your rank is %(rank)d, of %(count)d players.")
    return [
        wording.winners(results),
        *(place % {"rank": standing.rank, "count": len(results.standings)} for standing in yours),
    ]

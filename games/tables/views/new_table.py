from contextlib import suppress
from hashlib import sha256

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import limits
from accounts.refusals import Invalid, TooMany
from games.bots import easiest_level
from games.display import display_of
from games.models import Pace
from games.players.intent import is_intended
from games.rules.game import AnyGame
from games.rules.registry import GAMES
from games.tables.forms import TableForm
from games.tables.length import forecast
from games.tables.opening import open_table_once
from games.tables.terms import Terms, checked_options, checked_rules
from games.web.views import Request, for_players, refused

# In the session, so that "Play now" offers the same level again.
LAST_LEVEL = "last_level"


@for_players
def new_table(request: Request, game: str) -> HttpResponse:
    rules = _rules(game)
    posted = request.POST if request.method == "POST" else None
    preset = display_of(game).presets.get((request.GET if posted is None else posted).get("preset", ""))
    form = TableForm(rules, posted, preset)
    limit = None
    # Anybody can become a guest again after a ban, so guests meet only those who invite them.
    form.fields["public"].disabled = form.fields["rated"].disabled = request.user.is_guest
    if request.user.is_guest:
        form.fields["public"].help_text = _("A public table needs an account.")
        form.fields["rated"].help_text = _("A rated match needs an account.")
    if preset is None and form.is_valid():
        try:
            match_id = open_table_once(request.user.pk, form.terms(), _click(request), ask_ready=True)
            return redirect("table", match_id)
        except Invalid as refusal:
            form.refuse(refusal)
        except TooMany as refusal:
            form.refuse(refusal)
            limit = refusal
    games = {key: display_of(key) for key in GAMES}
    context = {"form": form, "display": games[game], "games": games, "preset": preset}
    return refused(render(request, "tables/new_table.html", context), limit)


@for_players
def length(request: Request, game: str) -> HttpResponse:
    """How long the match that the form now describes would take."""
    try:
        limits.FORECASTS.spend(request.user.pk)
    except TooMany as refusal:
        return refused(render(request, "tables/length.html", {"refusal": refusal}), refusal)
    form, context = TableForm(_rules(game), request.GET), {}
    # An impossible table has no length, and the form says why when it is sent.
    with suppress(Invalid):
        if form.is_valid() and (terms := form.terms()).pace == Pace.CORRESPONDENCE:
            rules, humans = checked_rules(terms), terms.screens
            if humans > 1:
                context = forecast(rules, terms.seats, humans, checked_options(rules, terms))
    return render(request, "tables/length.html", context)


@for_players
def play_now(request: Request, game: str) -> HttpResponse:
    rules = _rules(game)
    if not is_intended(request):
        return redirect("new_table", game)
    seats, easiest = display_of(game).usual_seats, easiest_level(game)
    level = request.POST.get("level", easiest)
    # The player starts, so that nothing happens before they have had a look.
    terms = Terms(rules.key, seats, [level] * (seats - 1), starter=0)
    match_id = open_table_once(request.user.pk, terms, _click(request))
    request.session[LAST_LEVEL] = level
    return redirect("table", match_id)


def _click(request: Request) -> str:
    """The same for the same form of the same page: its CSRF token is masked anew at each load."""
    return sha256(ascii((request.path, sorted(request.POST.lists()))).encode()).hexdigest()[:16]


def _rules(game: str) -> AnyGame:
    if game not in GAMES:
        raise Http404
    return GAMES[game]

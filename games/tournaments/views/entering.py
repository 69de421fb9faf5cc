"""A player's ways into a tournament, and out of it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.login.onward import masthead_links
from accounts.models import Site, User
from accounts.refusals import NotFound, Refusal
from games.models import Entry, Tournament
from games.players.forms import GuestForm
from games.players.intent import is_intended
from games.players.signing_up import may_be_guest, may_sign_up
from games.tournaments import entries, finding, wording
from games.web.views import Request, for_players, refusal_page, refused


@never_cache
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    tournament = Tournament.objects.filter(invite=invite).exclude(format=Tournament.Format.LESSON).first()
    if tournament is None:
        message = _("This invitation leads to no tournament. Check that the link is whole.")
        return refusal_page(request, NotFound("wrong_invitation", message))
    user, refusal = request.user if isinstance(request.user, User) else None, None
    if user and tournament.entries.filter(user=user, state=Entry.State.IN).exists():
        return redirect(tournament)
    try:
        entries.check_takes_players(tournament)
        if user and is_intended(request):
            return redirect(entries.join(tournament.pk, user, invite))
    except Refusal as error:
        if error.code == "already_in":
            return redirect(tournament)
        refusal = error
    site = Site.current()
    context = {
        "tournament": tournament,
        "terms": wording.terms_of(tournament),
        "timeouts": wording.on_timeout(tournament),
        "refusal": refusal,
        "may_look": user and tournament.is_shown_to(user),
        "guest_form": GuestForm() if may_be_guest(site, request.path) else None,
        "may_sign_up": may_sign_up(site, request.path),
        "next": request.path,
    }
    page = render(request, "tournaments/invitation.html", context | masthead_links(request.path))
    return refused(page, refusal)


@for_players
@require_POST
def withdraw(request: Request, tournament_id: str) -> HttpResponse:
    tournament = finding.shown(tournament_id, request.user)
    try:
        entries.withdraw(tournament.pk, request.user)
    except Refusal as refusal:
        # The second half of a double click finds them gone.
        if refusal.code != "not_in":
            messages.error(request, refusal.message)
    return redirect(tournament)

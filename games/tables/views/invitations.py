from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.login.forms import SignupForm
from accounts.models import Site
from accounts.refusals import Refusal
from games.display.refusals import in_words, refusal_for
from games.engine.seating import check_open
from games.models import Match
from games.models.sight import sight_for
from games.models.snapshot import snapshots
from games.players.forms import GuestForm
from games.players.intent import is_intended
from games.players.signing_up import may_be_guest, may_sign_up
from games.tables import seating
from games.web.views import refusal_page


@never_cache
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    snapshot = next(iter(snapshots(Match.objects.filter(invite=invite))), None)
    if snapshot is None:
        return refusal_page(request, refusal_for("dead_invitation"))
    user_id = request.user.pk
    sight = sight_for(snapshot, user_id)
    if sight.your_seat and not sight.your_seat.invited:
        return redirect("table", sight.id)
    try:
        with in_words():
            check_open(sight.status)
        if user_id and is_intended(request):
            return redirect("table", seating.join(sight.id, user_id, invite).id)
    except Refusal as refusal:
        if refusal.code == "already_seated":
            return redirect("table", sight.id)
        context = {"sight": sight, "refusal": refusal}
        return render(request, "tables/invitation.html", context, status=refusal.status)
    if not (user_id or sight.rated) and may_be_guest(Site.current(), request.path):
        return render(request, "tables/invitation.html", {"sight": sight, "guest_form": GuestForm()})
    form = SignupForm() if not user_id and may_sign_up(Site.current(), request.path) else None
    return render(request, "tables/invitation.html", {"sight": sight, "form": form})

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.login.forms import SignupForm
from accounts.login.onward import masthead_links
from accounts.models import Site, User
from accounts.refusals import Refusal
from games.display.refusals import in_words, refusal_for
from games.engine.seating import check_open
from games.guests import lent_seats
from games.models import Match
from games.models.sight import sight_for
from games.models.snapshot import snapshots
from games.players import namesakes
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
    is_lent = not sight.your_seat and lent_seats.holds(request, sight.id)
    if (sight.your_seat and not sight.your_seat.invited) or is_lent:
        return redirect("table", sight.id)
    context = {"sight": sight, "next": request.path, **masthead_links(request.path)}
    try:
        with in_words():
            check_open(sight.status)
        if user_id and is_intended(request):
            return redirect("table", seating.join(sight.id, user_id, invite).id)
    except Refusal as refusal:
        if refusal.code == "already_seated":
            return redirect("table", sight.id)
        if refusal.code == "name_at_table" and isinstance(request.user, User):
            context["advice"] = namesakes.advice_if_returning(sight.id, request.user.plain_name)
        context["refusal"] = refusal
        return render(request, "tables/invitation.html", context, status=refusal.status)
    if not (user_id or sight.rated) and may_be_guest(Site.current(), request.path):
        return render(request, "tables/invitation.html", context | {"guest_form": GuestForm()})
    form = SignupForm() if not user_id and may_sign_up(Site.current(), request.path) else None
    return render(request, "tables/invitation.html", context | {"form": form})

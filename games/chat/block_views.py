from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.isolation import isolated
from accounts.site import Site
from games.chat import blocking, company
from games.models import Match
from games.play.reading import look, sights
from games.web.views import Request, for_players, number_in


@for_players
def block(request: Request, match_id: str, person_id: int) -> HttpResponse:
    user = request.user
    # Blocking may have put them, or the table, out of sight before a double click's second half.
    if known := user.blocks.filter(blocked__pk=person_id).first():
        if request.method != "POST":
            return redirect("blocks")
        person = known.blocked
    else:
        person = company.person_at(look(match_id, user.pk), user, Site.current().chat, person_id)
    if request.method != "POST":
        return render(request, "chat/block.html", {"person": person, "match_id": match_id})
    blocking.block(user.pk, person.pk)
    messages.success(request, _("You have blocked %(name)s.") % {"name": isolated(person.name)})
    still_there = sights(Match.objects.filter(pk=match_id), user.pk)
    return redirect("table", match_id) if still_there else redirect("home")


@for_players
def blocks(request: Request) -> HttpResponse:
    mine = request.user.blocks.select_related("blocked").order_by("blocked__skeleton")
    if request.method != "POST":
        return render(request, "chat/blocks.html", {"people": [one.blocked for one in mine]})
    if lifted := mine.filter(blocked=number_in(request, "person")).first():
        blocking.unblock(request.user.pk, lifted.blocked_id)
        messages.success(request, _("You have unblocked %(name)s.") % {"name": isolated(lifted.blocked.name)})
    return redirect("blocks")

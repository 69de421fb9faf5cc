from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.refusals import TooMany
from games.display import display_of
from games.models import Review
from games.models.sight import sight_of
from games.play.reading import look_back
from games.reviews import findings, working_out
from games.web.views import Request, for_players, number_in, number_in_query, refused


@for_players
def page(request: Request, match_id: str) -> HttpResponse:
    user, refusal = request.user, None
    past = look_back(match_id, user.pk)
    screen = past.snapshot.screen_of(user.pk)
    seat = screen[0] if screen else -1
    if "seat" in request.POST:
        seat = number_in(request, "seat")
    elif "seat" in request.GET:
        seat = number_in_query(request, "seat")
    working_out.require_own_seat(past, user.pk, seat)
    if request.method == "POST":
        try:
            working_out.ask(past, user.pk, seat)
            return redirect(f"{request.path}?seat={seat}")
        except TooMany as error:
            messages.error(request, (refusal := error).message)
    sight = sight_of(past.snapshot, seat)
    asked = Review.objects.filter(user=user, match=match_id, seat=seat).first()
    context = {
        "sight": sight,
        "display": display_of(past.rules.key),
        "sharers": [sight.seats[position] for position in screen] if screen[1:] else [],
        "review": asked,
    }
    if asked and asked.stage == Review.Stage.READY:
        context |= findings.lay_out(asked, past)
    return refused(render(request, "reviews/page.html", context), refusal)

from datetime import timedelta

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.models import Site
from accounts.refusals import Refusal
from games.holidays import booking
from games.models import Pace, Tournament
from games.models.holiday import days_left
from games.web.views import Request, for_players, refused


class ReturnForm(forms.Form):
    until = forms.DateField(
        label=gettext_lazy("I come back on"),
        help_text=gettext_lazy("Your clocks run again when that day begins, from where they stopped."),
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )


@for_players
def holiday(request: Request) -> HttpResponse:
    user, limit = request.user, None
    form = ReturnForm(
        request.POST if request.method == "POST" else None, initial={"until": user.holiday_until}
    )
    if form.is_valid():
        try:
            booking.go(user.pk, form.cleaned_data["until"])
            return redirect("holiday")
        except Refusal as refusal:
            form.add_error("until", refusal.message)
            limit = refusal if refusal.headers else None
    tomorrow, latest = booking.today_for(user) + timedelta(days=1), booking.latest_return(user)
    form.fields["until"].widget.attrs |= {"min": tomorrow.isoformat(), "max": latest.isoformat()}
    context = {
        "form": form if latest >= tomorrow else None,
        "days_left": days_left(user),
        "allowance": Site.current().holiday_days,
        "seasons": Tournament.objects.not_over().filter(entries__user=user, pace=Pace.CORRESPONDENCE),
    }
    return refused(render(request, "holidays/page.html", context), limit)


@for_players
@require_POST
def come_back(request: Request) -> HttpResponse:
    booking.come_back(request.user.pk)
    messages.success(request, _("Welcome back. Your clocks are running again."))
    return redirect("home")

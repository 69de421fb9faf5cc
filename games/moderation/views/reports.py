from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.refusals import TooMany
from games.chat import conversation
from games.chat.views import LineField
from games.models.moderation import LONGEST_REASON
from games.moderation import reporting
from games.web.views import Request, for_players, refused


class ReportForm(forms.Form):
    reason = LineField(
        label=gettext_lazy("What is wrong?"),
        help_text=gettext_lazy("A few words are enough. Only the moderators read them."),
        max_length=LONGEST_REASON,
        widget=forms.Textarea({"rows": 3}),
    )


@for_players
def report(
    request: Request, match_id: str, person_id: int | None = None, line_id: int | None = None
) -> HttpResponse:
    user, limit = request.user, None
    subject = reporting.subject_for(user, match_id, person_id, line_id)
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            reporting.report(user, subject, form.cleaned_data["reason"])
        except TooMany as refusal:
            form.add_error(None, refusal.message)
            limit = refusal
        else:
            messages.success(request, _("Thank you. You will hear when a moderator has dealt with it."))
            return redirect("table", match_id)
    context = {
        "form": form,
        "subject": subject,
        "line": subject.line and conversation.seen(subject.line, user),
        "made": reporting.open_report(user, subject),
    }
    return refused(render(request, "moderation/report.html", context), limit)

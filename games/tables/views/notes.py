"""Each player's private note on a match."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from games.display.refusals import refusal_for
from games.models import Seat
from games.web.views import Request, for_players

LONGEST_NOTE = 2000


class NoteField(forms.CharField):
    def to_python(self, value: str | None) -> str | None:
        # A browser counts a line break as one character, and sends two.
        return super().to_python(value and value.replace("\r\n", "\n"))


class NoteForm(forms.Form):
    note = NoteField(
        label=_("My private note"),
        help_text=_("Only you see it."),
        required=False,
        max_length=LONGEST_NOTE,
        widget=forms.Textarea({"rows": 3}),
    )


def note_form(match_id: str, user_id: int) -> NoteForm | None:
    seat = Seat.objects.filter(match=match_id, user=user_id).first()
    return NoteForm(initial={"note": seat.note}) if seat else None


@for_players
def save_note(request: Request, match_id: str) -> HttpResponse:
    if request.method != "POST":
        return redirect("table", match_id)
    form = NoteForm(request.POST)
    seat = Seat.objects.filter(match=match_id, user=request.user)
    if not (seat.update(note=form.cleaned_data["note"]) if form.is_valid() else seat.exists()):
        raise refusal_for("no_such_table")
    if request.htmx:
        return render(request, "tables/note_status.html", {"form": form})
    if form.errors:
        return render(request, "tables/note.html", {"form": form, "match_id": match_id}, status=422)
    return redirect("table", match_id)

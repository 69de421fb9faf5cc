"""Each player's private note on a match.

A form says in `known` which note its page last saw. If another tab has saved a different one since, the form
adds its new lines to that note instead of replacing it. A form without `known` replaces the note.
"""

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from games.display.refusals import refusal_for
from games.models import Seat
from games.web.views import Request, for_players

LONGEST_NOTE = 2000
# Two notes of any length can be joined, since the tab that sent the second may have been closed.
LONGEST_JOINED = 2 * LONGEST_NOTE + 1
JOINED = _("Your note had changed in another tab. What you wrote here was added to it.")
FULL = _("Your note has changed in another tab, and has no room for this. Copy your text and reload.")


def _as_typed(text: str) -> str:
    # A browser counts a line break as one character, and sends two.
    return text.replace("\r\n", "\n").strip()


class NoteField(forms.CharField):
    def to_python(self, value: str | None) -> str | None:
        return super().to_python(value and _as_typed(value))


class NoteForm(forms.Form):
    note = NoteField(
        label=_("My private note"),
        help_text=_("Only you see it."),
        required=False,
        max_length=LONGEST_NOTE,
        widget=forms.Textarea({"rows": 3}),
    )
    # A page that has had no answer to its last save names that text too.
    known = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def save(self, seats: QuerySet[Seat]) -> str | None:
        """Gives the note as it is stored, or None if the form is refused."""
        while seat := seats.only("note").first():
            if not self.is_valid():
                return None
            note = self._written_over(seat.note)
            if len(note) > LONGEST_JOINED:
                self.add_error("note", FULL)
            elif seats.filter(note=seat.note).update(note=note):
                return note
        raise refusal_for("no_such_table")

    def _written_over(self, stored: str) -> str:
        typed: str = self.cleaned_data["note"]
        known = [_as_typed(text) for text in self.cleaned_data["known"]]
        if not known or stored in known:
            return typed
        old_lines = {*stored.split("\n"), *known[0].split("\n")}
        return "\n".join([stored, *(line for line in typed.split("\n") if line not in old_lines)]).strip()


def note_form(match_id: str, user_id: int) -> NoteForm | None:
    seat = Seat.objects.filter(match=match_id, user=user_id).first()
    return NoteForm(initial={"note": seat.note, "known": [seat.note]}) if seat else None


@for_players
def save_note(request: Request, match_id: str) -> HttpResponse:
    if request.method != "POST":
        return redirect("table", match_id)
    form = NoteForm(request.POST)
    note = form.save(Seat.objects.filter(match=match_id, user=request.user))
    is_joined = note is not None and note != form.cleaned_data["note"]
    if "scripted" in request.POST:
        if note is None:
            return JsonResponse({"message": form.errors["note"][0]}, status=422)
        return JsonResponse({"note": note, "message": JOINED if is_joined else _("Saved.")})
    # A page of release 0.1.0 posts with htmx.
    if request.htmx:
        return render(request, "tables/note_status.html", {"form": form})
    if note is None:
        return render(request, "tables/note.html", {"form": form, "match_id": match_id}, status=422)
    if is_joined:
        messages.info(request, JOINED)
    return redirect("table", match_id)

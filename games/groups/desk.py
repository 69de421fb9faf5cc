"""A class at the desk: its names, its cards, the deal, and its tables at a glance."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.refusals import Refusal
from games.display import display_of, words
from games.display.headline import headline
from games.groups import dealing, pupils
from games.groups import forms as forms
from games.groups.roll import views as roll
from games.models import Match, SchoolClass, Status
from games.models.match import OVER, UNDER_WAY
from games.models.moderation import Action
from games.models.sight import sight_of
from games.models.snapshot import Snapshot
from games.moderation import matches
from games.moderation.desk.base import DeskAdmin, Power, links, moderator_of
from games.moderation.interventions import Intervention
from games.play.reading import up_to_date

# Each action comes with the reason that the tables and the log give for it.
AT_EVERY_TABLE = {
    "pause": (matches.pause, _("The teacher is speaking.")),
    "resume": (matches.resume, _("The class plays on.")),
    "end": (matches.end, _("Time is up.")),
}


class ClassAdmin(DeskAdmin):
    page_template = "groups/desk/class.html"
    powers = {
        Action.REISSUE: Power(
            pupils.reissue,
            _("The old card stops working, and the pupil keeps their matches."),
            forms.PupilForm,
        ),
        Action.REMOVE_PUPIL: Power(
            pupils.remove, _("Their name and their card are deleted. This cannot be undone."), forms.PupilForm
        ),
        Action.DELETE_CLASS: Power(
            pupils.dissolve,
            _("Every pupil’s name and card are deleted. This cannot be undone."),
            forms.WholeClassForm,
        ),
    }

    def get_urls(self) -> list[URLPattern]:
        protected = self.admin_site.admin_view
        return [
            *super().get_urls(),
            path("<slug:key>/names/", protected(self.names), name="class_names"),
            path("<slug:key>/cards/", protected(self.cards), name="class_cards"),
            path("<slug:key>/deal/", protected(require_POST(self.deal)), name="class_deal"),
            path("<slug:key>/tables/", protected(self.tables), name="class_tables"),
            path("<slug:key>/all/<slug:action>/", protected(self.at_every_table), name="class_all"),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: object = None) -> HttpResponse:
        return roll.enrol(request, SchoolClass(), "admin:class_cards")

    def names(self, request: HttpRequest, key: str) -> HttpResponse:
        return roll.enrol(request, self.subject(request, key), "admin:class_cards")

    def cards(self, request: HttpRequest, key: str) -> HttpResponse:
        return roll.print_cards(request, self.subject(request, key))

    def after(self, subject: SchoolClass, action: Action, form: Any) -> str:
        if action == Action.REISSUE:
            return reverse(
                "admin:class_cards", args=[subject.pk], query={"pupil": form.cleaned_data["pupil"].pk}
            )
        if action == Action.DELETE_CLASS:
            return reverse("admin:games_schoolclass_changelist")
        return super().after(subject, action, form)

    def page_context(self, request: HttpRequest, subject: SchoolClass) -> dict[str, Any]:
        return _room(subject) | {
            "title": subject.name,
            "form": forms.DealForm(),
            "actions": links("games_schoolclass", subject.pk, self.powers),
        }

    def tables(self, request: HttpRequest, key: str) -> HttpResponse:
        return render(request, "groups/desk/tables.html", _room(self.subject(request, key)))

    def deal(self, request: HttpRequest, key: str) -> HttpResponse:
        school_class, form = self.subject(request, key), forms.DealForm(request.POST)
        ticked = forms.ticked(request.POST)
        if form.is_valid():
            try:
                count = dealing.deal(school_class, ticked, form.terms())
            except Refusal as refusal:
                form.add_error(None, refusal.message)
            else:
                done = ngettext("%(count)d table is laid.", "%(count)d tables are laid.", count)
                messages.success(request, done % {"count": count})
                return redirect("admin:games_schoolclass_change", key)
        context = self.page_context(request, school_class) | {"form": form, "ticked": ticked}
        return self.render(request, self.page_template, context)

    def at_every_table(self, request: HttpRequest, key: str, action: str) -> HttpResponse:
        school_class = self.subject(request, key)
        if action not in AT_EVERY_TABLE:
            raise Http404
        if request.method == "POST":
            act, reason = AT_EVERY_TABLE[action]
            intervention = Intervention(moderator_of(request), str(reason))
            _report(request, *dealing.at_every_table(intervention, school_class, act))
        elif action == "end":
            return self.render(
                request, "groups/desk/end.html", {"title": _("End all"), "school_class": school_class}
            )
        return redirect("admin:games_schoolclass_change", key)


def _report(request: HttpRequest, done: int, skipped: int) -> None:
    if done:
        text = ngettext("Done at %(count)d table.", "Done at %(count)d tables.", done)
        messages.success(request, text % {"count": done})
    if skipped:
        text = ngettext(
            "%(count)d table was skipped: you play there, or it is stuck on an error.",
            "%(count)d tables were skipped: you play there, or they are stuck on an error.",
            skipped,
        )
        messages.warning(request, text % {"count": skipped})
    if not (done or skipped):
        messages.success(request, gettext("That is already so."))


def _room(school_class: SchoolClass) -> dict[str, Any]:
    ids = [match.pk for match in school_class.tables()]
    tables = sorted(up_to_date(Match.objects.filter(pk__in=ids)), key=lambda one: ids.index(one.id))
    running = [snapshot for snapshot in tables if snapshot.status not in OVER]
    busy = dealing.busy(school_class)
    listed = [(pupil, pupil.user_id in busy) for pupil in school_class.roll()]
    return {
        "school_class": school_class,
        "tables": [_at_a_glance(snapshot) for snapshot in tables],
        "running": bool(running),
        "held": any(snapshot.progress.is_held for snapshot in running),
        "roll": listed,
        "ticked": [pupil.pk for pupil, is_busy in listed if pupil.is_present and not is_busy],
    }


def _at_a_glance(snapshot: Snapshot) -> dict[str, Any]:
    sight = sight_of(snapshot, None)
    rules, display = snapshot.rules, display_of(snapshot.rules.key)
    scores: Sequence[int | None] = [None] * snapshot.size
    notes: Sequence[str] = ()
    if snapshot.status in UNDER_WAY:
        scores, notes = rules.running_scores(snapshot.state), display.at_a_glance(sight.view)
    elif snapshot.status == Status.FINISHED:
        scores = [seat.score for seat in sight.seats]
    elif snapshot.state is not None and snapshot.status == Status.ABANDONED:
        scores = rules.scores(snapshot.state)
    return {
        "sight": sight,
        "headline": headline(sight),
        "seats": list(zip_longest(sight.seats, scores, notes)),
        "about_scores": display.chart_note if snapshot.status in UNDER_WAY else "",
        "latest": next(iter(words.tell(reversed(sight.recent), sight)), None),
    }

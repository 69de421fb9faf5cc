"""Reports, and the moderators' log."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.display import moderation
from games.models import LogEntry, Report
from games.models.moderation import Action
from games.moderation.desk.base import DeskAdmin, Power, links, moderator_of
from games.moderation.desk.forms import ClosingForm, ReasonForm
from games.moderation.desk.people import person_links
from games.moderation.interventions import close_report

LINES_BEFORE = 8


class OpenFilter(admin.SimpleListFilter):
    title, parameter_name = _("status"), "open"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("yes", _("To deal with")), ("no", _("Dealt with"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset.filter(closed_at__isnull=self.value() == "yes") if self.value() else queryset


class ReportAdmin(DeskAdmin):
    list_display = ("made_at", "reporter", "person", "reason", "closed_at")
    list_filter = (OpenFilter,)
    list_select_related = ("reporter", "person")
    ordering = ("-pk",)
    page_template = "moderation/desk/report.html"
    powers = {Action.CLOSE_REPORT: Power(close_report, _("Nothing more is done about it."), ClosingForm)}

    def report_answered(self, subject: Report, form: ReasonForm) -> Report:
        return subject

    def page_context(self, request: HttpRequest, subject: Report) -> dict[str, Any]:
        query, line, person = f"?report={subject.pk}", subject.line, subject.person
        actions = person_links(moderator_of(request), person, query) if person else []
        if line and not line.hidden:
            actions[:0] = links("games_match", line.match_id, [Action.HIDE], f"{query}&line={line.pk}")
        if not subject.closed_at:
            actions += links("games_report", subject.pk, [Action.CLOSE_REPORT])
        context = {"title": str(subject), "report": subject, "actions": actions}
        if subject.match:
            said = subject.match.chat.select_related("author").filter(said_at__lte=subject.made_at)
            leading_up = said.filter(pk__lte=line.pk) if line else said
            context["chat"] = list(leading_up.order_by("-pk")[:LINES_BEFORE])[::-1]
        return context


class LogEntryAdmin(DeskAdmin):
    list_display = ("done_at", "moderator", "action", "person", "table", "particulars", "reason")
    list_display_links = None
    list_filter = ("action",)
    list_select_related = ("moderator", "person")
    search_fields = ("moderator__username", "person__username", "person__guest_name", "reason")

    @admin.display(description=_("match"))
    def table(self, entry: LogEntry) -> str:
        if not entry.match_id:
            return ""
        return format_html(
            '<a href="{}">{}</a>', reverse("admin:games_match_change", args=[entry.match_id]), entry.match_id
        )

    @admin.display(description=_("details"))
    def particulars(self, entry: LogEntry) -> str:
        return moderation.particulars(entry)

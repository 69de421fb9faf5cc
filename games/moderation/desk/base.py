"""What the desk's lists and pages share: nothing can be added, edited, deleted or probed."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, cast

from django.contrib import admin, messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Forbidden, Refusal
from games.models import Report
from games.models.moderation import Action
from games.moderation.desk.forms import ReasonForm
from games.moderation.interventions import Intervention


@dataclass(frozen=True)
class Power:
    """An action at the desk. `act` gets the order, the subject's key, and the form's other fields."""

    act: Callable[..., None]
    explanation: object
    form: type[ReasonForm] = ReasonForm


class DeskAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    actions = None
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    list_per_page = 50
    page_template: ClassVar[str | None] = None
    powers: ClassVar[Mapping[Action, Power]] = {}

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.admin_site.has_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        """Django allows any column by default, and `?seed__startswith=` would spell out a seed."""
        filters = (
            name if isinstance(name, str) else getattr(name, "parameter_name", "")
            for name in self.list_filter
        )
        return lookup.removesuffix("__exact") in filters

    def get_urls(self) -> list[URLPattern]:
        protected, name = self.admin_site.admin_view, f"{self.opts.app_label}_{self.opts.model_name}"
        urls = [path("", protected(self.changelist_view), name=f"{name}_changelist")]
        if self.page_template:
            urls.append(path("<slug:key>/change/", protected(self.page), name=f"{name}_change"))
        if self.powers:
            urls.append(path("<slug:key>/act/<slug:action>/", protected(self.act), name=f"{name}_act"))
        return urls

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"title": str(self.opts.verbose_name_plural).capitalize()})

    def page(self, request: HttpRequest, key: str) -> HttpResponse:
        assert self.page_template
        subject = self.subject(request, key)
        return self.render(request, self.page_template, self.page_context(request, subject))

    def page_context(self, request: HttpRequest, subject: Any) -> dict[str, Any]:
        raise NotImplementedError

    def act(self, request: HttpRequest, key: str, action: str) -> HttpResponse:
        subject = self.subject(request, key)
        if action not in self.powers:
            raise Http404
        power, label = self.powers[Action(action)], Action(action).label
        form = power.form(subject, request.POST if request.method == "POST" else None, request.GET)
        status = 200
        if form.is_valid():
            report = self.report_answered(subject, form)
            intervention = Intervention(
                moderator_of(request), form.cleaned_data["reason"], form.cleaned_data["ticket"], report
            )
            try:
                power.act(intervention, **form.arguments())
            except Refusal as refusal:
                form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)
                status = 403 if isinstance(refusal, Forbidden) else 200
            else:
                return self.done(request, subject, Action(action), form)
        context = {
            "title": label,
            "subtitle": self.describe(subject),
            "power": power,
            "form": form,
            "back": self._page_of(subject),
        }
        return self.render(request, "moderation/desk/act.html", context, status)

    def done(self, request: HttpRequest, subject: Any, action: Action, form: ReasonForm) -> HttpResponse:
        messages.success(request, _("Done: %(action)s.") % {"action": action.label})
        return redirect(self.after(subject, action, form))

    def after(self, subject: Any, action: Action, form: ReasonForm) -> str:
        """Where an action that is done leads."""
        report = self.report_answered(subject, form)
        return reverse("admin:games_report_change", args=[report.pk]) if report else self._page_of(subject)

    def _page_of(self, subject: Any) -> str:
        return reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", args=[subject.pk])

    def report_answered(self, subject: Any, form: ReasonForm) -> Report | None:
        report: Report | None = form.cleaned_data["report"]
        return report

    def describe(self, subject: Any) -> str:
        return str(subject)

    def subject(self, request: HttpRequest, key: str) -> Any:
        if len(key) > 12 or (subject := self.get_object(request, key)) is None:
            raise Http404
        return subject

    def render(
        self, request: HttpRequest, template: str, context: dict[str, Any], status: int = 200
    ) -> HttpResponse:
        return TemplateResponse(
            request, template, self.admin_site.each_context(request) | context, status=status
        )


def moderator_of(request: HttpRequest) -> User:
    return cast(User, request.user)


def links(route: str, key: object, actions: Iterable[Action], query: str = "") -> list[tuple[str, object]]:
    return [(reverse(f"admin:{route}_act", args=[key, action]) + query, action.label) for action in actions]

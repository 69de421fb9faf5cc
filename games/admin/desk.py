"""The admin site, which opens on what needs attention."""

from datetime import timedelta
from functools import partial
from typing import Any

from allauth.account.decorators import secure_admin_login
from django.conf import settings
from django.contrib import admin
from django.db.models import Count, F, Max, Q
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, include, path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.generic import RedirectView

from accounts.mail.server import sends_mail
from accounts.models import RefusedAddress, Site, User
from accounts.sharing.qr import qr_svg
from accounts.sharing.reach import site_reach
from games.admin import health
from games.admin.mail import mail_page
from games.admin.site_settings import SiteAdmin
from games.groups.desk import class_routes
from games.models import Heartbeat, LogEntry, Match, Notice, Outage, Report
from games.moderation import backups
from games.moderation.desk.matches import MatchAdmin
from games.moderation.desk.people import PersonAdmin
from games.moderation.desk.records import LogEntryAdmin, ReportAdmin

OVERDUE_AFTER = timedelta(seconds=30)
SHOWN = 20


class Desk(admin.AdminSite):
    site_header = site_title = _("Moderators’ desk")
    index_title = _("What needs attention")
    enable_nav_sidebar = False
    final_catch_all_view = False

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """Always through the site's own login, which has the limits."""
        response: HttpResponse = secure_admin_login(super().login)(request, extra_context)
        return response

    def get_urls(self) -> list[URLPattern | URLResolver]:
        """Without the admin's own account pages and lookups, which would be second ways in."""
        kept = ("index", "login", "jsi18n")
        urls = [url for url in super().get_urls() if isinstance(url, URLResolver) or url.name in kept]
        # The log is not registered, since its address would then follow its model's name.
        urls.append(path("games/deed/", include(LogEntryAdmin(LogEntry, self).urls)))
        urls.append(path("games/schoolclass/", include(class_routes(self))))
        urls.append(path("mail/", self.admin_view(partial(mail_page, self)), name="mail"))
        # The admin looks this name up whenever it turns somebody away.
        return [*urls, path("logout/", RedirectView.as_view(pattern_name="account_logout"), name="logout")]

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """The desk has a menu of its own."""
        return []

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        reports = Report.objects.filter(closed_at=None).select_related("reporter", "person", "line")
        overdue = Q(stuck_since__isnull=False) | Q(due_at__lt=timezone.now() - OVERDUE_AFTER)
        failing = Notice.objects.filter(failures__gt=0, device=None).values("last_error")
        findings = health.findings()
        context = self.each_context(request) | {
            "title": self.index_title,
            "reports": reports.order_by("made_at")[:SHOWN],
            "report_count": reports.count(),
            "stuck": Match.objects.not_over().filter(overdue).order_by("due_at")[:SHOWN],
            "mail": failing.annotate(people=Count("user", distinct=True), tries=Max("failures"))[:SHOWN],
            "sends_mail": sends_mail(),
            "refused_addresses": RefusedAddress.objects.count(),
            "findings": findings,
            "is_healthy": not any(finding.remedy for finding in findings),
            "site_address": f"{settings.SITE_URL}/",
            "site_qr": qr_svg(f"{settings.SITE_URL}/"),
            "reach": site_reach(),
            "version": settings.TABLEE_VERSION,
            "backup": Heartbeat.objects.filter(part=Heartbeat.BACKUP).first(),
            "download_is_overdue": backups.download_is_overdue(),
            "outage": Outage.objects.filter(ended__gt=F("began")).last(),
        }
        return TemplateResponse(request, "admin/attention.html", context)


desk = Desk(name="admin")
desk.register(Match, MatchAdmin)
desk.register(User, PersonAdmin)
desk.register(Report, ReportAdmin)
desk.register(Site, SiteAdmin)

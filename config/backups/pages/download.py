"""The desk's page on which the owner makes a backup and takes it away."""

import time
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.views.forms import PasswordForm
from config.backups.jobs import Job
from games.admin.desk import desk
from games.moderation import backups
from games.moderation.desk.base import moderator_of

PASSWORD_HOLDS = timedelta(hours=1)
REFRESH_SECONDS = 2
_PASSWORD_GIVEN = "password_given_for_backup"
_job = Job("backup")


def backup_page(request: HttpRequest) -> HttpResponse:
    _check_is_owner(request)
    form = PasswordForm(request, moderator_of(request))
    if form.is_valid():
        # If one is being made already, as after a double click, that one is offered.
        _job.start(before=lambda: _job.file.unlink(missing_ok=True))
        request.session[_PASSWORD_GIVEN] = time.time()
        return redirect("backup")
    context = {"title": _("Backups"), "form": form, "downloaded": backups.last_downloaded()}
    if _has_given_password(request) and not form.is_bound:
        is_running = _job.is_running()
        context |= {"is_running": is_running, "report": _job.report()}
        if not is_running and _job.file.exists():
            context["size"] = _job.file.stat().st_size
    headers = {"Refresh": str(REFRESH_SECONDS)} if context.get("is_running") else {}
    return TemplateResponse(
        request, "backups/download.html", desk.each_context(request) | context, headers=headers
    )


@require_POST
def download_backup(request: HttpRequest) -> HttpResponseBase:
    _check_is_owner(request)
    if not (_has_given_password(request) and _job.file.exists()):
        return redirect("backup")
    backups.log_download(moderator_of(request))
    name = f"tablee-{timezone.localdate()}.backup"
    # A browser would unpack what is labelled as gzip.
    response = FileResponse(
        _job.file.open("rb"), as_attachment=True, filename=name, content_type="application/octet-stream"
    )
    response.block_size = 2**18
    return response


def _check_is_owner(request: HttpRequest) -> None:
    if not moderator_of(request).is_owner:
        raise PermissionDenied


def _has_given_password(request: HttpRequest) -> bool:
    given: float = request.session.get(_PASSWORD_GIVEN, 0)
    return 0 <= time.time() - given < PASSWORD_HOLDS.total_seconds()

"""The page that restores an uploaded backup, for whoever holds the owner's link of a new site."""

from functools import partial
from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts.login import ownership
from accounts.views.owner import dead_link, restore_offer
from config.backups.file import Flaw
from config.backups.jobs import Job
from config.backups.pages.download import REFRESH_SECONDS
from config.backups.pages.upload import Unread, body_of, save_file
from config.backups.progress import RESTORING, Report
from config.running.secret_key import follow_secret_key

_FLAWS = {
    Flaw.OTHER_FILE: _(
        "This file is not a backup of Tablée. Choose the one whose name ends in .backup. "
        "If it is inside a zip file, take it out first."
    ),
    Flaw.DAMAGED: _("This backup is damaged or cut short. Use another copy."),
    Flaw.NEWER: _("A newer Tablée made this backup. Upgrade this site, then restore it."),
    Flaw.SITE_IN_USE: _("This site already has players or matches. Only a new site can restore a backup."),
    None: _("The backup could not be restored. Check that the site’s disk has room, then try again."),
}
_TOO_LARGE = _(
    "This file is larger than %(size)s MB. Restore it with the command “.venv/bin/tablee restore”."
)


# The key in the address is a secret, which no other site can put into a form.
@csrf_exempt
@never_cache
def restore_page(request: HttpRequest, key: str) -> HttpResponse:
    job = Job("restore", asker=sha256(key.encode()).hexdigest())
    is_running, report = job.is_running(), job.report()
    if report and (is_running or report.made_at):
        if request.method == "POST":
            return redirect("restore", key)
        return _progress_page(report) if is_running else _done_page(request, key, report)
    if not ownership.is_live(key):
        return dead_link(request)
    if request.method == "POST":
        return _begin(request, key, job)
    return _form_page(request, key, _FLAWS[report.flaw] if report else "")


def _begin(request: HttpRequest, key: str, job: Job) -> HttpResponse:
    body = body_of(request)
    if body is Unread.TOO_LARGE:
        return _form_page(request, key, _TOO_LARGE % {"size": settings.TABLEE_LARGEST_UPLOAD // 2**20}, 413)
    if isinstance(body, Unread):
        return _form_page(request, key, _FLAWS[None], 503)
    try:
        job.start(before=partial(save_file, request, body, job.file), after=partial(_finish, key, job))
    except OSError:
        return _form_page(request, key, _FLAWS[None], 503)
    return redirect("restore", key)


def _finish(key: str, job: Job) -> None:
    job.file.unlink(missing_ok=True)
    follow_secret_key()
    if (report := job.report()) and report.made_at and not ownership.owner():
        # The backup has brought the old site's link, which nobody may have any more.
        ownership.keep_key(key)


def _form_page(request: HttpRequest, key: str, problem: object, status: int = 200) -> HttpResponse:
    return render(request, "backups/restore.html", restore_offer(key) | {"problem": problem}, status=status)


def _progress_page(report: Report) -> HttpResponse:
    """It is drawn without the request, whose user and site are in tables that the restore has locked."""
    # Writing the rows takes far longer than checking them.
    percent = 10 + report.percent * 85 // 100 if report.doing == RESTORING else report.percent // 10
    page = render_to_string("backups/restoring.html", {"percent": 100 if report.made_at else percent})
    return HttpResponse(page, headers={"Refresh": str(REFRESH_SECONDS)})


def _done_page(request: HttpRequest, key: str, report: Report) -> HttpResponse:
    context = {"report": report, "key": key, "owner": ownership.owner()}
    return render(request, "backups/restored.html", context)

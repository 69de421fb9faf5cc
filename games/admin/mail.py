"""The desk's page on which the owner sets up mail and tests it."""

from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from accounts.mail.server import MailServer, sends_mail
from accounts.mail.smtp import send_test
from accounts.mail.trouble import explain
from accounts.sharing.reach import Reach, site_reach
from games.admin.mail_form import RecipientForm, ServerForm
from games.moderation.desk.base import moderator_of
from games.notices import outbox


def mail_page(desk: admin.AdminSite, request: HttpRequest) -> HttpResponse:
    owner = moderator_of(request)
    if not owner.is_owner:
        raise PermissionDenied
    posted = request.POST if request.method == "POST" else None
    if settings.TABLEE_SENDS_MAIL:
        server, form = MailServer.of_environment(), RecipientForm(posted, initial={"to": owner.email})
        is_done = server is not None and form.is_valid() and _passes_test(request, form, server)
    else:
        server = MailServer.saved()
        form = ServerForm(posted, server, owner.email)
        is_done = posted is not None and _change(request, form)
    if is_done:
        # Asking lets this process's tables know of the change at once.
        sends_mail()
        return redirect(request.path)
    context = {
        "title": _("Mail"),
        "form": form,
        "server": server,
        "environment_wins": settings.TABLEE_SENDS_MAIL,
        "only_here": site_reach() == Reach.COMPUTER,
    }
    return TemplateResponse(request, "admin/mail.html", desk.each_context(request) | context)


def _change(request: HttpRequest, form: ServerForm) -> bool:
    if "stop" in request.POST:
        MailServer.objects.all().delete()
        messages.success(request, _("This site sends no mail."))
        return True
    # A test comes before the saving, so that a mistake does not replace a server that works.
    if not (form.is_valid() and ("save" in request.POST or _passes_test(request, form, form.server()))):
        form.keep_typed_password()
        return False
    with transaction.atomic():
        # The row is made first, in a way that a double click cannot do twice.
        MailServer.objects.bulk_create([form.server()], ignore_conflicts=True)
        form.server().save()
        outbox.try_everybody_again()
    form.forget_typed_password()
    messages.success(request, _("Saved."))
    return True


def _passes_test(request: HttpRequest, form: RecipientForm, server: MailServer) -> bool:
    address = form.cleaned_data["to"]
    try:
        send_test(server, address)
    except (OSError, ValueError) as error:
        field, sentence = explain(error, server, address)
        form.add_error(field if field in form.fields else None, sentence)
        return False
    accepted = _("The server accepted a mail to %(address)s. If it does not arrive, look among the spam.")
    messages.success(request, accepted % {"address": address})
    return True

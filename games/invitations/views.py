from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts import limits
from accounts.acting import acting
from accounts.mail.server import sends_mail
from accounts.refusals import Conflict, Refusal, TooMany
from accounts.sharing.reach import site_reach
from accounts.views.guests import not_for_guests
from games.display import invitation
from games.display.refusals import in_words, refusal_for
from games.engine.seating import check_open
from games.models import Mailbox, MailInvitation, Status
from games.models.invitations import digest_of
from games.models.sight import Sight
from games.play.reading import look
from games.web.views import Request, for_players, refused


class AddressForm(forms.Form):
    address = forms.EmailField(
        label=gettext_lazy("Their mail address"),
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "off"}),
    )


@not_for_guests
@for_players
def invite(request: Request, match_id: str) -> HttpResponse:
    sight = look(match_id, request.user.pk)
    is_host = sight.own_seat and sight.own_seat.is_host
    if request.method == "POST" and not is_host:
        raise refusal_for("not_host")
    if request.method != "POST" and not (is_host and sight.status == Status.OPEN):
        return redirect("table", match_id)
    form, refusal = AddressForm(request.POST if request.method == "POST" else None), None
    if form.is_valid():
        try:
            _queue(sight, request.user.pk, form.cleaned_data["address"].lower())
        except (Conflict, TooMany) as error:
            form.add_error("address", error.message)
            refusal = error
        else:
            messages.success(request, _("The invitation is on its way, unless that address refuses them."))
            return redirect("invite_by_mail", match_id)
    return refused(_page(request, sight, form, refusal), refusal)


def _page(request: Request, sight: Sight, form: AddressForm, refusal: Refusal | None) -> HttpResponse:
    invited = MailInvitation.objects.filter(match=sight.id).order_by("pk")
    context = {
        "sight": sight,
        "form": form if refusal or sends_mail() else None,
        "sentences": invitation.sentences(sight),
        "mailto": invitation.mailto(sight),
        "addresses": invited.values_list("address", flat=True),
        "most": limits.MAIL_INVITATIONS.most,
        "reach": site_reach(),
    }
    return render(request, "invitations/invite.html", context)


def _queue(sight: Sight, host_id: int, address: str) -> None:
    """Only the sender looks at whose address it is, so neither this answer nor its timing can tell."""
    with in_words():
        check_open(sight.status)
    if all(seat.name for seat in sight.seats):
        raise refusal_for("no_free_seat")
    if not sends_mail():
        raise Conflict("no_mail", _("This site sends no mail. Send the invitation from your own mail."))
    if MailInvitation.objects.filter(match=sight.id, address=address).exists():
        return
    limits.MAIL_INVITATIONS.spend(host_id)
    limits.ALL_MAIL_INVITATIONS.spend("site")
    with acting(host_id):
        mailbox, _is_new = Mailbox.objects.get_or_create(digest=digest_of(address))
        defaults = {"host_id": host_id, "mailbox": mailbox, "language": get_language()}
        MailInvitation.objects.get_or_create(match_id=sight.id, address=address, defaults=defaults)


@csrf_exempt
@never_cache
def refuse(request: HttpRequest, key: str) -> HttpResponse:
    """RFC 8058 asks for a POST with no session, CSRF token or redirect. Mail scanners only send a GET."""
    mailbox = Mailbox.objects.filter(key=key)
    if request.method == "POST":
        mailbox.update(refuses_invitations=True)
    refuses = mailbox.values_list("refuses_invitations", flat=True).first()
    context = {"known": refuses is not None, "refuses": refuses}
    return render(request, "invitations/refuse.html", context, status=404 if refuses is None else 200)

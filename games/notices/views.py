from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts.models import User
from accounts.preferences import MailMode


@csrf_exempt
@never_cache
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    """RFC 8058 asks for a POST with no session, CSRF token or redirect. Mail scanners only send a GET."""
    reader = User.objects.filter(unsubscribe_key=key)
    if request.method == "POST":
        reader.update(mail_mode=MailMode.NEVER)
    mode = reader.values_list("mail_mode", flat=True).first()
    context = {"known": mode is not None, "stopped": mode == MailMode.NEVER}
    return render(request, "notices/unsubscribe.html", context, status=200 if mode else 404)

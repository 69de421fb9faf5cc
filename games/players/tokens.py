from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.acting import acting
from accounts.models import MAX_TOKENS, Token, User
from accounts.views.forms import TokenForm
from games.live.fanout import end_streams_of
from games.web.views import Request, for_players, number_in


@for_players
def tokens(request: Request) -> HttpResponse:
    user, secret = request.user, None
    form = TokenForm(user)
    if request.method == "POST":
        # The lock also keeps two requests from both making the last token.
        with acting(user.pk):
            posted = TokenForm(User.objects.get(pk=user.pk), request.POST)
            if posted.is_valid():
                # Shown in this very answer: to outlive a redirect, it would have to be stored.
                secret = Token.objects.issue(user, posted.cleaned_data["label"])
            else:
                form = posted
    context = {"form": form, "secret": secret, "tokens": user.tokens.order_by("pk"), "limit": MAX_TOKENS}
    return render(request, "players/tokens.html", context)


@for_players
def revoke(request: Request) -> HttpResponse:
    if token := request.user.tokens.filter(pk=number_in(request, "token")).first():
        token.delete()
        end_streams_of(request.user.pk)
        messages.success(request, _("The token “%(label)s” is revoked.") % {"label": token.label})
    return redirect("tokens")

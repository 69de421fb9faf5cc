from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from games.live.fanout import broker_is_up
from games.play.timers import timers_are_running


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        works = {"database": True, "timers": timers_are_running()}
    except Error:
        works = {"database": False, "timers": False}
    works["broker"] = broker_is_up()
    failing = [part for part, fine in works.items() if not fine]
    return JsonResponse({"ok": not failing, "failing": failing}, status=503 if failing else 200)

"""The web application: `uvicorn config.asgi:application`.

Django runs on a few threads. Streams stay on the event loop, where they hold none.
"""

import asyncio
import gc
import os
from typing import Any, cast

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import reverse
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_django = get_wsgi_application()

from config.backups.pages.upload import with_uploads  # noqa: E402
from config.database import schema  # noqa: E402
from config.database.postgresql import watch_for_freezes  # noqa: E402
from config.running import open_files  # noqa: E402
from config.running.heartbeat import start_heartbeat  # noqa: E402
from config.web.threads import on_threads  # noqa: E402
from games.live import fanout  # noqa: E402
from games.live.arrival import with_arrival  # noqa: E402
from games.live.stream import App, Receive, Scope, Send, with_streams  # noqa: E402

_site = with_uploads(with_arrival(with_streams(on_threads(_django))))
# Proxies are read here and not by uvicorn's options, so that TABLEE_PROXIES holds however the site starts.
_site = cast(App, ProxyHeadersMiddleware(cast(Any, _site), settings.TABLEE_PROXIES))


def _freeze_what_is_loaded() -> None:
    """Keeps each full garbage collection from walking all modules and classes while every table waits."""
    reverse("home")  # This imports the views.
    gc.collect()
    gc.freeze()
    # One move makes more objects than the default of 700, and frees most by itself. A far higher number
    # would make each pause long enough to delay a throw. Only a full collection frees some of a finished
    # match's objects, so it may be rare but must come.
    gc.set_threshold(2000, 10, 20)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "http":
        await _site(scope, receive, send)
    elif scope["type"] == "lifespan":
        await receive()
        try:
            await asyncio.to_thread(schema.check_before_serving)
        except SystemExit as refusal:
            await send({"type": "lifespan.startup.failed", "message": str(refusal)})
            return
        _freeze_what_is_loaded()
        open_files.raise_limit()
        watch_for_freezes()
        start_heartbeat(asyncio.get_running_loop())
        fanout.start_listening()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})

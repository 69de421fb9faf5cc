from django.urls import include, path

from config.health import healthz
from games.admin.desk import desk
from games.api.routes import api

urlpatterns = [
    path("", include("games.views.urls")),
    path("", include("accounts.urls")),
    path("settings/", include("games.views.settings_urls")),
    path("admin/", desk.urls),
    path("api/v1/", api.urls),
    path("healthz", healthz, name="healthz"),
]

handler400 = "config.errors.bad_request"
handler403 = "config.errors.forbidden"
handler404 = "config.errors.not_found"
handler429 = "config.errors.too_many"
handler500 = "config.errors.server_error"

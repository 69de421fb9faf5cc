from django.urls import include, path

from config.backups.pages import download, restore
from config.web.health import healthz
from games.admin.desk import desk
from games.api import api

urlpatterns = [
    path("", include("games.urls")),
    path("", include("accounts.urls")),
    path("restore/<slug:key>/", restore.restore_page, name="restore"),
    path("admin/backup/", desk.admin_view(download.backup_page), name="backup"),
    path("admin/backup/download/", desk.admin_view(download.download_backup), name="download_backup"),
    path("admin/", desk.urls),
    path("api/v1/", api.urls),
    path("healthz", healthz, name="healthz"),
]

handler400 = "config.web.errors.bad_request"
handler403 = "config.web.errors.forbidden"
handler404 = "config.web.errors.not_found"
handler429 = "config.web.errors.too_many"
handler500 = "config.web.errors.server_error"

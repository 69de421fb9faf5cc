from django.urls import path

from games.notices import views
from games.notices.push import views as push

urlpatterns = [
    path("unsubscribe/<slug:key>/", views.unsubscribe, name="unsubscribe"),
    path("service-worker.js", push.service_worker, name="service_worker"),
    path("settings/push/key/", push.key, name="push_key"),
    path("settings/push/on/", push.turn_on, name="push_on"),
    path("settings/push/off/", push.turn_off, name="push_off"),
    path("settings/push/off-elsewhere/", push.turn_others_off, name="push_others_off"),
    path("settings/push/test/", push.send_test, name="push_test"),
]

from django.urls import path

from games.home import inbox, manifest, table_codes, views, waiting

urlpatterns = [
    path("", views.home, name="home"),
    path("inbox/", inbox.news, name="inbox"),
    path("history/", views.history, name="history"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("next/", waiting.next_match, name="next_match"),
    path("waiting/", waiting.waiting, name="waiting"),
    path("join/", table_codes.enter_code, name="enter_code"),
]

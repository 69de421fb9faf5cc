from django.urls import path

from games.notices import views

urlpatterns = [
    path("unsubscribe/<slug:key>/", views.unsubscribe, name="unsubscribe"),
]

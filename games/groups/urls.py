from django.urls import include, path

from games.groups import views

urlpatterns = [
    path("card/", views.card, name="card"),
    path("card/<slug:code>/", views.card, name="card"),
    path("class/", views.classroom, name="classroom"),
    path("class/here/", views.here, name="pupil_is_here"),
    path("", include("games.groups.roll.urls")),
]

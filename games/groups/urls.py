from django.urls import include, path

from games.groups.views import group, pupils

urlpatterns = [
    path("", include("games.groups.roll.urls")),
    path("groups/", group.groups, name="groups"),
    path("groups/<int:group_id>/", group.page, name="group"),
    path("card/", pupils.card, name="card"),
    path("card/<slug:code>/", pupils.card, name="card"),
    path("class/", pupils.classroom, name="classroom"),
    path("class/here/", pupils.here, name="pupil_is_here"),
]

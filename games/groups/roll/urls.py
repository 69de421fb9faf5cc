from django.urls import path

from games.groups.roll import views

urlpatterns = [
    path("groups/<int:group_id>/names/", views.names, name="group_names"),
    path("groups/<int:group_id>/cards/", views.cards, name="group_cards"),
]

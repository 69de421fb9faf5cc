from django.urls import path

from games.guests import link_views, views

at_table = [
    path("back/<slug:key>/", link_views.back_to_seat, name="back_to_seat"),
    path("guests/", link_views.reissue, name="reissue_link"),
]

urlpatterns = [
    path("guest/", views.become_guest, name="become_guest"),
    path("settings/account/", views.become_account, name="become_account"),
]

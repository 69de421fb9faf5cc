from django.urls import path

from games.reviews import fairness_views, replay_views, views

at_table = [
    path("replay/", replay_views.page, name="replay"),
    path("replay/moment/", replay_views.moment, name="replay_moment"),
    path("review/", views.page, name="review"),
    path("fair/", fairness_views.page, name="fairness"),
    path("record/", fairness_views.download, name="download_record"),
]

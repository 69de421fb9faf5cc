from django.urls import path

from games.reviews import earlier_views, fairness_views, replay_views, views

at_table = [
    path("replay/", replay_views.page, name="replay"),
    path("replay/moment/", replay_views.moment, name="replay_moment"),
    path("earlier/", earlier_views.page, name="earlier"),
    path("earlier/moment/", earlier_views.moment, name="earlier_moment"),
    path("earlier/since/", earlier_views.since, name="since_your_move"),
    path("review/", views.page, name="review"),
    path("fair/", fairness_views.page, name="fairness"),
    path("record/", fairness_views.download, name="download_record"),
]

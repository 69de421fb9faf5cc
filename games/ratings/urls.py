from django.urls import path

from games.ratings import views

urlpatterns = [
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("leaderboard/<slug:game>/", views.leaderboard, name="leaderboard"),
    path("progress/", views.progress, name="progress"),
    path("players/<str:player>/", views.profile, name="profile"),
]

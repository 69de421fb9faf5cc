from django.urls import path

from games.puzzles import again, views

urlpatterns = [
    path("puzzle/<slug:game>/", views.puzzle, name="puzzle"),
    path("puzzle/<slug:game>/more/", views.more, name="more_puzzles"),
    path("puzzle/<slug:game>/archive/", views.past_days, name="puzzle_archive"),
    path("puzzle/<slug:game>/<slug:puzzle_name>/", views.puzzle, name="named_puzzle"),
]

at_table = [path("review/again/", again.page, name="try_again")]

from django.urls import path

from games.tournaments.showing import views

at_tournament = [
    path("projector/", views.projector, name="tournament_projector"),
    path("results/", views.all_results, name="tournament_results"),
    path("standings.csv", views.standings_csv, name="tournament_standings_csv"),
    path("matches.csv", views.matches_csv, name="tournament_matches_csv"),
]

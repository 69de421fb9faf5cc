from django.urls import include, path

from games.tournaments import calling
from games.tournaments.showing import urls as showing
from games.tournaments.views import entering, organising, page

at_tournament = [
    path("", page.page, name="tournament"),
    path("now/", page.now, name="tournament_now"),
    path("withdraw/", entering.withdraw, name="tournament_withdraw"),
    path("settings/", organising.settings, name="tournament_settings"),
    path("players/", organising.players, name="tournament_players"),
    path("check-in/", organising.check_in, name="tournament_check_in"),
    path("next/", organising.draft, name="tournament_draft"),
    path("start/", organising.start, name="tournament_start"),
    path("all/<slug:action>/", organising.at_every_table_of, name="tournament_all"),
    path("close/", organising.close, name="tournament_close"),
    *showing.at_tournament,
]

urlpatterns = [
    path("tournaments/", page.listing, name="tournaments"),
    path("tournaments/new/", organising.new, name="new_tournament"),
    path("tournaments/call/", calling.call, name="tournament_call"),
    path("tournaments/join/<slug:invite>/", entering.invitation, name="tournament_invitation"),
    path("tournaments/<slug:tournament_id>/", include(at_tournament)),
]

from django.urls import include, path

from games.views import (
    home,
    invitations,
    inviting,
    joining,
    messages,
    new_table,
    notes,
    table,
    unsubscribe,
    waiting,
    waiting_room,
)

at_table = [
    path("", table.page, name="table"),
    path("events/", table.events, name="table_events"),
    path("log/", table.log, name="table_log"),
    path("move/", table.move, name="move"),
    path("return/", table.come_back, name="come_back"),
    path("resign/", table.resign, name="resign"),
    path("rematch/", table.rematch, name="rematch"),
    path("propose/", table.propose, name="propose"),
    path("decline/", table.decline, name="decline"),
    path("note/", notes.save_note, name="note"),
    path("invite/", inviting.invite, name="invite"),
    path("join/", waiting_room.join, name="join"),
    path("leave/", waiting_room.leave, name="leave"),
    path("add-bot/", waiting_room.add_bot, name="add_bot"),
    path("remove/", waiting_room.remove, name="remove"),
    path("starter/", waiting_room.name_starter, name="name_starter"),
    path("start/", waiting_room.start, name="start"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("accounts/login/", joining.LogIn.as_view(), name="account_login"),
    path("accounts/signup/", joining.SignUp.as_view(), name="account_signup"),
    path("history/", home.history, name="history"),
    path("new/<slug:game>/", new_table.new_table, name="new_table"),
    path("new/<slug:game>/length/", new_table.length, name="length"),
    path("messages/", messages.messages, name="messages"),
    path("next/", waiting.next_match, name="next_match"),
    path("waiting/", waiting.waiting, name="waiting"),
    path("unsubscribe/<slug:key>/", unsubscribe.unsubscribe, name="unsubscribe"),
    path("play/<slug:game>/", new_table.play_now, name="play_now"),
    path("join/<slug:invite>/", invitations.invitation, name="invitation"),
    path("tables/<slug:match_id>/", include(at_table)),
]

from django.urls import path

from games.tables.views import (
    companions,
    invitations,
    inviting,
    new_table,
    notes,
    pencil,
    scriptless,
    table,
    waiting_room,
)

at_table = [
    path("move/", table.move, name="move"),
    path("", table.page, name="table"),
    path("parts/events/", table.events, name="table_events"),
    path("events/", table.events, {"format": table.WHOLE_TABLES}, name="whole_table_events"),
    path("log/", table.log, name="table_log"),
    path("take/", table.take_device, name="take_device"),
    path("hint/", table.hint, name="hint"),
    path("return/", table.come_back, name="come_back"),
    path("resign/", table.resign, name="resign"),
    path("rematch/", table.rematch, name="rematch"),
    path("propose/", table.propose, name="propose"),
    path("decline/", table.decline, name="decline"),
    path("note/", notes.save_note, name="note"),
    path("pencil/", pencil.marks, name="pencil_marks"),
    path("reloading/", scriptless.set_reloading, name="set_reloading"),
    path("invite/", inviting.invite, name="invite"),
    path("share/", companions.add, name="add_companion"),
    path("join/", waiting_room.join, name="join"),
    path("leave/", waiting_room.leave, name="leave"),
    path("add-bot/", waiting_room.add_bot, name="add_bot"),
    path("remove/", waiting_room.remove, name="remove"),
    path("starter/", waiting_room.name_starter, name="name_starter"),
    path("handicap/", waiting_room.set_handicap, name="set_handicap"),
    path("ready/", waiting_room.ready, name="ready"),
    path("start/", waiting_room.start, name="start"),
]

urlpatterns = [
    path("new/<slug:game>/", new_table.new_table, name="new_table"),
    path("new/<slug:game>/length/", new_table.length, name="length"),
    path("play/<slug:game>/", new_table.play_now, name="play_now"),
    path("join/<slug:invite>/", invitations.invitation, name="invitation"),
]

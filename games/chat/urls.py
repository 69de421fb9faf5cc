from django.urls import path

from games.chat import block_views, views

at_table = [
    path("chat/", views.whole, name="chat"),
    path("chat/panel/", views.panel, name="chat_panel"),
    path("chat/say/", views.say, name="say"),
    path("chat/read/", views.read, name="read_chat"),
    path("block/<int:person_id>/", block_views.block, name="block"),
]

urlpatterns = [
    path("settings/blocks/", block_views.blocks, name="blocks"),
]

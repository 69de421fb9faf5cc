from django.urls import path

from accounts.views.guests import not_for_guests
from games.views import account, blocks, export, guests, tokens

urlpatterns = [
    path("name/", account.rename, name="rename"),
    path("account/", guests.become_account, name="become_account"),
    path("tokens/", not_for_guests(tokens.tokens), name="tokens"),
    path("tokens/revoke/", not_for_guests(tokens.revoke), name="revoke_token"),
    path("blocks/", blocks.blocks, name="blocks"),
    path("data/", export.download, name="download_data"),
    path("delete/", account.delete, name="delete_account"),
]

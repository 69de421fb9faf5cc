from django.urls import path

from games.views import account, blocks, export, tokens

urlpatterns = [
    path("name/", account.rename, name="rename"),
    path("tokens/", tokens.tokens, name="tokens"),
    path("tokens/revoke/", tokens.revoke, name="revoke_token"),
    path("blocks/", blocks.blocks, name="blocks"),
    path("data/", export.download, name="download_data"),
    path("delete/", account.delete, name="delete_account"),
]

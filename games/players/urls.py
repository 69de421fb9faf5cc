from django.urls import path

from accounts.views.guests import not_for_guests
from games.players import animals, export, logging_out, signing_up, tokens, views

urlpatterns = [
    path("accounts/login/", signing_up.LogIn.as_view(), name="account_login"),
    path("accounts/signup/", signing_up.SignUp.as_view(), name="account_signup"),
    path("settings/log-out-everywhere/", logging_out.everywhere, name="log_out_everywhere"),
    path("settings/name/", views.rename, name="rename"),
    path("settings/animal/", animals.choose, name="animal"),
    path("settings/tokens/", not_for_guests(tokens.tokens), name="tokens"),
    path("settings/tokens/revoke/", not_for_guests(tokens.revoke), name="revoke_token"),
    path("settings/data/", export.download, name="download_data"),
    path("settings/delete/", views.delete, name="delete_account"),
]

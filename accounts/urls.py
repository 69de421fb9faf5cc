"""allauth's pages are listed one by one: its own list also has flows that the site does not use.

Logging in and signing up are routed by `games`, which knows of invitations.
"""

from allauth.account import views as allauth
from django.urls import include, path, re_path

from accounts.views import flows, guests, language, owner, settings

allauth_pages = [
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("email/", allauth.email, name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$", flows.VerifyAddress.as_view(), name="account_confirm_email"
    ),
    path("password/change/", guests.not_for_guests(allauth.password_change), name="account_change_password"),
    path("password/set/", guests.not_for_guests(allauth.password_set), name="account_set_password"),
    path("password/reset/", flows.AskForReset.as_view(), name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        flows.ResetPassword.as_view(),
        name="account_reset_password_from_key",
    ),
]

urlpatterns = [
    path("accounts/", include(allauth_pages)),
    path("guest/<slug:key>/", guests.come_in, name="come_in"),
    path("language/", language.choose_language, name="choose_language"),
    path("owner/<slug:key>/", owner.become_owner, name="become_owner"),
    path("settings/", settings.settings_page, name="settings"),
    path("settings/try-address-again/", settings.try_address_again, name="try_address_again"),
]

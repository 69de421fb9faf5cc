from typing import Any

from allauth.account.signals import password_changed, password_reset, password_set
from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.login.guest_browsers import forget_this_one
        from games.guests.lent_seats import keep_after_login
        from games.players import devices
        from games.players.intent import remember_intent
        from games.puzzles import solvers

        user_logged_in.connect(remember_intent)
        user_logged_in.connect(keep_after_login)
        user_logged_in.connect(solvers.keep_after_login)
        user_logged_in.connect(devices.end_on_login)
        user_logged_out.connect(devices.end_on_logout)
        for logs_others_out in (password_changed, password_reset, password_set):
            logs_others_out.connect(devices.end_others)
        # A guest is forgotten before their streams end, or a stream that reconnects would log them in again.
        for changes_login in (user_logged_in, user_logged_out):
            changes_login.connect(forget_this_one)
        for ends_logins in (user_logged_out, password_changed, password_reset, password_set):
            ends_logins.connect(_end_streams)


def _end_streams(user: Any, **kwargs: Any) -> None:
    from games.live.fanout import end_streams_of

    if user:
        end_streams_of(user.pk)

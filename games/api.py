"""The JSON API. It gathers the routes that the features offer."""

from games.holidays.api import router as holidays
from games.notices.push.api import router as push
from games.players.me import router as me
from games.tables.api.routes import router as matches
from games.tournaments.api import router as tournaments
from games.web.api import api

__all__ = ["api"]

api.add_router("", matches)
api.add_router("", tournaments)
api.add_router("", me)
api.add_router("", holidays)
api.add_router("", push)

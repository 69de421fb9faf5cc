"""The features that hear of a match's end, or of its result being annulled."""

from django.utils.module_loading import import_string

from games.engine.values.effects import Ending
from games.engine.values.match import MatchState

# Each is called with the saved match and the `Ending`, in this order and in the same transaction.
# They are named and not imported, as Django's middleware is, since the features import this package.
LISTENERS = [
    "games.ratings.updating.hear_of_ending",
    "games.notices.endings.hear_of_ending",
    "games.groups.lessons.keeping.hear_of_ending",
    "games.tables.endings.hear_of_ending",
]


def announce(match: MatchState, ending: Ending) -> None:
    for listener in LISTENERS:
        import_string(listener)(match, ending)

"""A tour of every kind of page. A new URL joins it by itself, through its row in `who_may`."""

from dataclasses import asdict, dataclass

from django.test.utils import setup_test_environment
from msgspec import to_builtins

from accounts.models import User
from games.bots import reactions
from games.display import display_of
from games.groups.lessons import dealing
from games.groups.lessons.forms import DealForm
from games.groups.roll import enrolling
from games.models import Review, SchoolClass
from games.models.past import Past
from games.models.review import Finding
from games.moderation import people
from games.moderation.interventions import Intervention
from games.play.reading import read
from games.puzzles.making import games_with_puzzles
from games.rules.registry import GAMES
from tests import positions
from tests.conftest import account
from tests.finished import store_finished
from tests.matches import Table
from tests.puzzles.tries import store_try
from tests.ratings.matches import won_by
from tests.safety.scene import Caller, Scene, routes
from tests.safety.who_may import WHO_MAY

WORDS = "Blabla"
# These tell of a match that is over.
AFTERWARDS = ("table", "table_log", "replay", "review", "fairness", "admin:games_match_change")


@dataclass(frozen=True)
class Stop:
    who: str
    url: str
    form: dict | None = None  # posted, if there is one


class Tour:
    def __init__(self):
        self.scene = scene = Scene(account("ana"), account("dan"), WORDS)
        self.tables = {name: positions.store(name) for name in positions.POSITIONS}
        self.viewer = User.objects.get(username=positions.VIEWER)
        self.callers = scene.callers | {"viewer": Caller(self.viewer)}
        # So that the leaderboard and the profile have something to show.
        for _ in range(2):
            won_by(scene.player, self.viewer, game=next(iter(GAMES)))
        people.warn(Intervention(scene.moderator, WORDS), scene.player.pk)
        self.stops = [*self._by_url(), *self._of_each_game(), *self._of_a_class(), *self._answers_to_forms()]

    def visit(self, stop, language):
        browser, headers = self.callers[stop.who].browser(), {"Accept-Language": language}
        if stop.form is None:
            return browser.get(stop.url, headers=headers)
        return browser.post(stop.url, stop.form, headers=headers)

    def _by_url(self):
        for name, parts in routes():
            url = self.scene.url(name, parts, **getattr(WHO_MAY[name], "parts", {}))
            if url.startswith("/admin/"):
                yield Stop("owner", url)
            elif url.startswith("/groups/"):
                yield from (Stop(who, url) for who in ("owner", "guest", "visitor"))
            elif not name.startswith(("api-", "healthz")):
                yield from (Stop(who, url) for who in ("player", "guest", "visitor"))
        yield Stop("outsider", self.scene.waiting_room.url)
        yield Stop("outsider", f"{self.scene.waiting_room.url}invite/mail/")

    def _of_each_game(self):
        scene = self.scene
        for game, rules in GAMES.items():
            yield Stop("visitor", f"/rules/{game}/")
            steps = range(1, len(display_of(game).tutorial) + 2)
            yield from (Stop("visitor", f"/learn/{game}/?step={step}") for step in steps)
            yield Stop("viewer", f"/new/{game}/")
            yield Stop("viewer", Table(game, self.viewer, free=rules.seats[-1] - 1).url)
            if rules.sharing == "facing":
                yield Stop("viewer", Table(game, self.viewer, companions=[WORDS]).url)
            over = store_finished(game)
            for step in store_review(over, self.viewer).faulted_steps[:1]:
                yield Stop("viewer", f"/tables/{over}/review/again/?seat=0&step={step}&choice=0")
            yield from _of_puzzles(game, self.viewer)
            for name, parts in routes():
                if name in AFTERWARDS:
                    url = scene.url(name, parts, match_id=over, key=over)
                    yield Stop("owner" if name.startswith("admin:") else "viewer", url)
        yield from (Stop("viewer", f"/tables/{id}/") for id in self.tables.values())

    def _of_a_class(self):
        enrolling.enrol(school_class := SchoolClass(name="CM1"), ["Ali", "Bo", "Cy", "Di"])
        deal = DealForm({"game": "kezao", "size": 2})
        assert deal.is_valid(), deal.errors
        dealt = [pupil.user_id for pupil in school_class.roll()][:2]
        dealing.deal(school_class, self.scene.owner, dealt, deal.terms())
        yield Stop("owner", f"/admin/games/schoolclass/{school_class.pk}/change/")
        yield Stop("owner", "/admin/games/schoolclass/", {"name": "CM2", "pasted": "Ali\nAli\nBo"})
        yield Stop("owner", "/admin/games/schoolclass/", {"name": "CM2", "pasted": "CM2\nAli;Bo\nCy;Di"})

    def _answers_to_forms(self):
        yield Stop("visitor", "/accounts/login/", {"login": "ana", "password": WORDS})
        yield Stop("visitor", "/accounts/signup/", {"username": "ana", "password1": "1234", "email": "@"})
        yield Stop("visitor", "/join/", {"code": "?"})
        yield Stop("player", "/settings/", {"quiet_from": "22"})
        yield Stop("player", "/new/sticks/", {"seats": "9"})
        yield Stop("owner", "/admin/mail/", {"host": "?", "port": "0", "password": WORDS, "sender": "?"})
        yield Stop("owner", f"/admin/games/match/{self.scene.table.id}/act/give_time/", {})
        yield Stop("owner", f"/admin/accounts/user/{self.viewer.pk}/act/reset_link/", {"reason": WORDS})


def _of_puzzles(game, user):
    if game in games_with_puzzles():
        url = store_try(user, game).url
        yield from (Stop(who, url) for who in ("viewer", "visitor"))


def store_review(match_id, user):
    """A ready one. It faults the first move, with no search for a better."""
    past = Past(read(match_id))
    moves = past.own_moves(0)
    if past.rules.simultaneous:
        seen = [(n, past.view_after(n - 1, 0), move, past.view_after(n, 0)) for n, move in moves.items()]
        result = {"tallies": reactions.tallies(past.rules.key, seen)}
    else:
        move = to_builtins(moves[step := min(moves)])
        result = {"decisions": len(moves), "findings": [Finding(step, move, move, 2.5, 0.5)]}
    return Review.objects.create(
        user=user, match_id=match_id, seat=0, stage="ready", result=to_builtins(result)
    )


def _kind(stop, templates):
    pages = frozenset(template.name for template in templates if "{% extends" in template.source)
    if "tables/page.html" in pages:
        return stop.who, stop.url
    games = frozenset(game for game in GAMES if any(f"/{game}/" in str(one.name) for one in templates))
    return pages, games, stop.form is None


def plan():
    """For a browser, run in a site's shell: one stop for each kind of page, and everybody's cookies."""
    setup_test_environment()  # so that an answer lists its templates
    tour, kinds = Tour(), {}
    tables = {name: f"/tables/{id}/" for name, id in tour.tables.items()}
    for stop in tour.stops:
        answer = tour.visit(stop, "en")
        if not answer.streaming and b"<html" in answer.content[:200]:
            kinds.setdefault(_kind(stop, answer.templates), asdict(stop))
    cookies = {
        who: {name: cookie.value for name, cookie in caller.browser().cookies.items()}
        for who, caller in tour.callers.items()
    }
    return {"tables": tables, "stops": list(kinds.values()), "cookies": cookies}

"""Leaderboards, profiles and annulments on a site of 100,000 rated matches.

`python -m benchmarks.profiles [postgres]` times each, by the clock and by this process's processor time.
"""

import os
import random
import sys
import time
from contextlib import ExitStack
from functools import partial
from tempfile import TemporaryDirectory

import django

from tests.harness.services import Postgres

MATCHES, PLAYERS = 100_000, 1000
KEEN_SHARE = 0.1  # of the matches, which the first player is in


def fill():
    """Copies of one real match between other people. Their changes are made up, since only time matters."""
    from accounts.models import User
    from games.models import Match, Rating, RatingChange, Seat
    from tests.ratings.matches import won_by

    luck = random.Random(1)
    users = [User.objects.create_user(f"player{number}") for number in range(PLAYERS)]
    model = Match.objects.values().get(pk=won_by(*users[:2]).id)
    Rating.objects.bulk_create(Rating(ladder_id=model["game"], user=user) for user in users[2:])
    Rating.objects.update(matches=MATCHES // PLAYERS)
    ratings = list(Rating.objects.order_by("user"))
    skills = {"mu_before": 25, "sigma_before": 8, "mu": 25, "sigma": 8, "made_at": model["touched_at"]}
    for first in range(0, MATCHES, 1000):
        matches, seats, changes = [], [], []
        for number in range(first, first + 1000):
            matches.append(Match(**model | {"id": str(number), "invite": str(number), "public": number % 2}))
            pair = luck.sample(ratings[1:], 2)
            pair[0] = ratings[0] if luck.random() < KEEN_SHARE else pair[0]
            for position, rating in enumerate(pair):
                place = {"match_id": str(number), "position": position, "rank": position + 1}
                seats.append(Seat(user_id=rating.user_id, score=0, **place))
                changes.append(RatingChange(rating=rating, **place, **skills))
        for rows in (matches, seats, changes):
            type(rows[0]).objects.bulk_create(rows)
    return users


def timed(act):
    wall, own = time.perf_counter(), time.process_time()
    act()
    return time.perf_counter() - wall, time.process_time() - own


def measure():
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client

    from accounts.models import User
    from games.moderation import matches
    from games.moderation.interventions import Intervention

    call_command("migrate", verbosity=0)
    keen, usual, viewer, *_others = fill()
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # as autovacuum would have
    client = Client(headers={"Host": "127.0.0.1"})

    def load(path):
        assert client.get(path).status_code == 200

    def show(what, times):
        print(
            "{}: {:.3f} s ({:.3f} s of processor)".format(what, *sorted(times)[len(times) // 2]), flush=True
        )

    for user, path in [
        (viewer, "/leaderboard/coloretto/"),
        (viewer, f"/players/{usual}/"),
        (viewer, f"/players/{keen}/"),
        (keen, f"/players/{keen}/"),
    ]:
        client.force_login(user)
        show(f"{path} for {user}", [timed(partial(load, path)) for _ in range(7)])
    order = Intervention(User.objects.create_user("mia", is_staff=True), "Cheating")
    for since in (1000, MATCHES):
        show(
            f"annulling, {since} matches later", [timed(partial(matches.annul, order, str(MATCHES - since)))]
        )


def main():
    with ExitStack() as stack:
        os.environ["TABLEE_DATA"] = stack.enter_context(TemporaryDirectory())
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
        for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SITE_URL"):
            os.environ.pop(name, None)
        if "postgres" in sys.argv:
            stack.callback((server := Postgres()).remove)
            os.environ["DATABASE_URL"] = server.new_database()
        django.setup()
        measure()


if __name__ == "__main__":
    main()

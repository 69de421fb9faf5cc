"""Makes this release's stored site, with an open, a running and a finished match of each game."""

from hashlib import sha256
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from config import __version__
from tests.harness.site import PASSWORD, ROOT, Site
from tests.releases import FOLDER, NAMES, token_of
from tests.system.playing import SHORTEST, play_out, start

FURNISH = f"""
from accounts.models import Token, User
from games.chat import conversation
from games.groups.roll import enrolling
from games.models import Match, Report, SchoolClass
from games.moderation import people
from games.moderation.interventions import Intervention

zoe, ben = (User.objects.named(name) for name in {NAMES[:2]})
match = Match.objects.filter(status="playing").first()
line = conversation.say(match.pk, ben.pk, text="À toi ! 🦜")
Report.objects.create(reporter=zoe, person=ben, match=match, line=line, reason="Impatient")
people.warn(Intervention(User.objects.create_user("mia", is_staff=True), "Be patient"), ben.pk)
enrolling.enrol(SchoolClass(name="CE2"), ["Léa M.", "Léa D."])
for name, digest in { {name: sha256(token_of(name).encode()).hexdigest() for name in NAMES} }.items():
    Token.objects.filter(user__username=name).update(digest=digest)
"""


def main():
    path = FOLDER / f"{__version__}.backup"
    assert not path.exists(), f"{path} is there already."
    settings = {"SECRET_KEY": "only for tests", "PYTHONPATH": str(ROOT), "TABLEE_NOTICE_DELAY": "3600"}
    with TemporaryDirectory() as folder, Site(Path(folder), **settings) as site:
        three = site.players(3, PASSWORD, names=NAMES)
        for game, options in SHORTEST.items():
            three[0].open(game, 3, options=options, pace="correspondence")
            terms = {"options": options, "pace": "correspondence", "clock": None}
            play_out(three, start(three, game, **terms), Random(0))
            play_out(three, start(three, game, bots=1, **terms), Random(0), moves=7)
        for command in (("shell", "--command", FURNISH), ("backup", path)):
            done = site.run(*command)
            assert done.returncode == 0, done.stderr


if __name__ == "__main__":
    main()

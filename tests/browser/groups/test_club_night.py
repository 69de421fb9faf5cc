"""24 members of a club play four rounds of Kakuzu on a bank clock: two in browsers, the rest as programs."""

import csv
import io
import random
from collections import defaultdict
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE
from tests.harness.waiting import eventually

pytestmark = pytest.mark.thorough

BREAK_SECONDS = 20
# It only keeps a broken test from hanging.
HANG_SECONDS = 120


def found_club(site, organiser, members):
    script = f"""
from accounts.models import User
from games.models import Group
club = Group.objects.create(name="Les Pions", kind="club")
for user in User.objects.filter(username__in={[organiser.name, *(member.name for member in members)]}):
    club.memberships.create(user=user, organises=user.username == {organiser.name!r})
print(club.pk)"""
    done = site.run("shell", "--verbosity", "0", "--command", script)
    assert done.returncode == 0, done.stderr
    return int(done.stdout)


def open_night(organiser, club):
    page = organiser.page
    page.goto(f"/tournaments/new/?group={club}")
    page.get_by_label("The tournament’s name").fill("Soirée Kakuzu")
    page.get_by_label("Kakuzu", exact=True).check()
    page.get_by_label("Clock", exact=True).select_option("bank-600")
    page.get_by_text("Options for Kakuzu").click()
    page.locator("[name=kakuzu_opening]").last.check()
    organiser.press("Open the tournament")
    expect(page.locator("#headline")).to_have_text("Waiting for players.")
    return organiser.api.http.get("/tournaments").json()["items"][0]


class Night:
    def __init__(self, cup, organiser, members, screens):
        self.path, self.invite, self.organiser = f"/tournaments/{cup['id']}", cup["invite"], organiser
        self.members = {member.name: member for member in members}
        self.screens = {person.api.name: person for person in screens}
        self.random = random.Random(1)

    def look(self):
        return self.organiser.api.http.get(self.path).json()

    def join(self, member):
        assert member.http.post(f"{self.path}/join", json={"invite": self.invite}).is_success

    def gather(self, number):
        """Nobody touches a screen until it has gone to its table."""
        eventually(lambda: len(self.look()["rounds"]) == number, BREAK_SECONDS + HANG_SECONDS)
        tables = self.look()["rounds"][-1]["tables"]
        for name, person in self.screens.items():
            (match_id,) = (table["match"] for table in tables if name in table["players"])
            person.page.wait_for_url(f"**/tables/{match_id}/")
            person.press("I’m ready")
        for person in self.screens.values():
            person.expect_status("playing")
        return tables

    def play(self, table, moves=None):
        players, made = [self.members[name] for name in table["players"]], 0
        match = players[0].look({"id": table["match"]})
        assert match["clock"]["kind"] == "bank"
        while match["status"] == "playing" and made != moves:
            mover, made = players[match["waiting_on"][0]], made + 1
            match = match if players[match["you"]] is mover else mover.look(match)
            move = self.random.choice(match["legal_moves"])
            if person := self.screens.get(mover.name):
                person.catch_up(match)
                person.play(move)
                match = mover.look(match)
            else:
                match = mover.move(match, move)

    def finish(self, tables):
        """The tables with a browser come last, so that their screens are seen to go to the standings."""
        for table in sorted(tables, key=lambda table: not self.screens.keys().isdisjoint(table["players"])):
            self.play(table)
        for person in self.screens.values():
            person.page.wait_for_url(f"**{self.path}/")

    def recount(self):
        """Gives each name its points, its rivals' points and its wins, from the matches' own results."""
        rounds_of = defaultdict(list)
        for round in self.look()["rounds"]:
            assert round["byes"] == []
            for table in round["tables"]:
                match = self.members[table["players"][0]].look({"id": table["match"]})
                ranks = {match["seats"][place["seat"]]["name"]: place["rank"] for place in match["result"]}
                for name, rank in ranks.items():
                    rivals = ranks.keys() - {name}
                    beaten = sum(ranks[rival] > rank for rival in rivals)
                    tied = sum(ranks[rival] == rank for rival in rivals)
                    rounds_of[name].append(((beaten + Fraction(tied, 2)) / len(rivals), rivals))
        total = {name: sum(points for points, _rivals in rounds) for name, rounds in rounds_of.items()}
        return {
            name: (
                total[name],
                sum(sum(total[rival] for rival in rivals) / len(rivals) for _points, rivals in rounds),
                sum(points == 1 for points, _rivals in rounds),
            )
            for name, rounds in rounds_of.items()
        }


def test_a_night_with_a_latecomer_a_leaver_and_a_restart_agrees_with_a_recount(
    embedded_site, arrive, accounts, ana, ben
):
    (organisers_account,), programs = embedded_site.players(1), embedded_site.players(22, password=None)
    organiser, projector = arrive(PHONE, organisers_account), arrive(LAPTOP, organisers_account)
    members, (latecomer, leaver, *_others) = [*accounts.values(), *programs], programs
    cup = open_night(organiser, found_club(embedded_site, organisers_account, members))
    night = Night(cup, organiser, members, [ana, ben])
    projector.page.goto(f"{cup['url']}projector/")
    for member in programs[1:]:
        night.join(member)
    for person in (ana, ben):
        person.page.goto(cup["invite_url"])
        person.press("Join the tournament")
        expect(person.page.locator("#advice")).to_contain_text("You are in.")
    organiser.press("Open check-in")
    for person in (ana, ben):
        person.press("I’m here")
        expect(person.page.locator("#advice")).to_contain_text("You are in.")
    expect(organiser.page.get_by_role("heading", name="23 players")).to_be_visible()
    organiser.press("Look at the tables first")
    expect(organiser.button("Swap")).to_be_visible()
    organiser.press("Start round 1")

    tables = night.gather(1)
    night.join(latecomer)
    night.finish(tables)

    tables = night.gather(2)
    for table in tables:
        night.play(table, moves=6)
    for person in (ana, ben, organiser, projector):
        person.provokes("net::ERR_")
    embedded_site.process.kill()
    embedded_site.process.wait()
    embedded_site.start()
    assert leaver.http.post(f"{night.path}/withdraw").is_success
    night.finish(tables)

    for number in (3, 4):
        night.finish(night.gather(number))

    expect(organiser.page.locator("#headline")).to_contain_text("win")
    seated = [
        [name for table in one["tables"] for name in table["players"]] for one in night.look()["rounds"]
    ]
    assert [latecomer.name in names for names in seated] == [False, True, True, True]
    assert [leaver.name in names for names in seated] == [True, True, False, False]
    sheet = organiser.context.request.get(f"{cup['url']}standings.csv").body().decode("utf-8-sig")
    rows, recount = list(csv.reader(io.StringIO(sheet)))[1:], night.recount()
    assert len(rows) == len(recount) == 24
    for rank, name, *figures in rows:
        assert [float(figure) for figure in figures] == pytest.approx(recount[name], abs=1e-5)
        assert int(rank) == 1 + sum(other > recount[name] for other in recount.values())
    expect(projector.page.locator("#podium")).to_contain_text(rows[0][1])

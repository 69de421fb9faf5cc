from games.models import Match
from games.moderation import matches
from games.moderation.interventions import Intervention
from tests.groups.conftest import come_in, get_ready, url_of
from tests.groups.test_lessons import deal


def beats(tablet, group, time, winner, loser):
    deal(tablet, group, [winner, loser])
    get_ready()
    match = Match.objects.not_over().get()
    come_in(loser).post(f"{match.get_absolute_url()}resign/")
    time.passes(seconds=10)
    return match


def standing(browser, url):
    lines = browser.get(url).context["results"].standings
    return [(line.rank, line.user.plain_name, line.points, line.rounds) for line in lines]


def test_a_season_adds_up_its_lessons_and_stays_readable_after_the_next_begins(tablet, school_class, time):
    ali, bo, cy = school_class.roll()[:3]
    beats(tablet, school_class, time, bo, ali)
    tablet.post(url_of(school_class, "lesson/finish"))
    beats(tablet, school_class, time, bo, cy)
    first = [(1, "Bo", 2, 2), (2, "Ali", 0, 1), (2, "Cy", 0, 1)]
    screen = come_in(cy)
    assert standing(screen, url_of(school_class)) == first

    for _click in range(2):
        tablet.post(url_of(school_class, "seasons/new"), {"number": 2})
    assert standing(screen, url_of(school_class)) == []
    time.passes(seconds=10)
    beats(tablet, school_class, time, cy, bo)

    assert standing(screen, url_of(school_class)) == [(1, "Cy", 1, 1), (2, "Bo", 0, 1)]
    assert standing(screen, url_of(school_class, "seasons/1")) == first
    past = screen.get(url_of(school_class, "seasons/1")).context["results"].finished
    assert [len(winners) for _lesson, winners in past] == [1, 1]
    assert screen.get(url_of(school_class, "seasons/3")).status_code == 404


def test_an_annulled_match_and_a_deleted_pupil_leave_the_standing(tablet, school_class, moderator, time):
    ali, bo, cy = school_class.roll()[:3]
    matches.annul(Intervention(moderator, "Unfair"), beats(tablet, school_class, time, ali, bo).pk)
    beats(tablet, school_class, time, bo, cy)
    tablet.post(url_of(school_class, "act/remove_pupil"), {"pupil": cy.pk})
    assert standing(tablet, url_of(school_class)) == [(1, "Bo", 1, 1)]
